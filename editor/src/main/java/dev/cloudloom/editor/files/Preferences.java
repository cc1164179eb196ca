package dev.cloudloom.editor.files;

import dev.cloudloom.export.OutputFiles;
import dev.cloudloom.grammar.InputException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the editor remembers between runs. Each change is written at once, over the latest file. */
public final class Preferences {
  private static final int MOST_RECENT = 10;

  private final Path file;

  public Preferences(Path folder) {
    file = folder.resolve("editor.properties");
  }

  /** The user's folder for the editor's preferences, unsaved work and cached pictures. */
  public static Path folder() {
    Path chosen = Path.of(System.getenv().getOrDefault("XDG_STATE_HOME", ""));
    return (chosen.isAbsolute()
            ? chosen
            : Path.of(System.getProperty("user.home"), ".local", "state"))
        .resolve("cloudloom");
  }

  public boolean isDark() {
    return !"light".equals(read(file).getProperty("theme"));
  }

  public void setDark(boolean dark) {
    put("theme", dark ? "dark" : "light");
  }

  /** The latest first, without those that are gone. */
  public List<Path> recent() {
    return read(file)
        .getProperty("recent", "")
        .lines()

        // Unlike a path, a file can be made of any text, such as a name that this locale lacks.
        .map(File::new)
        .filter(File::isFile)
        .map(File::toPath)
        .toList();
  }

  public void opened(Path graph) {
    put(
        "recent",
        Stream.concat(Stream.of(graph), recent().stream())
            .distinct()
            .limit(MOST_RECENT)
            .map(Path::toString)
            .collect(Collectors.joining("\n")));
  }

  /** How a graph was last exported. */
  public Optional<ExportChoice> export(Path graph) {
    return ExportChoice.parse(read(file).getProperty("export " + graph, ""));
  }

  public void exported(Path graph, ExportChoice choice) {
    put("export " + graph, choice.print());
  }

  private void put(String key, String value) {
    Properties all = read(file);
    all.setProperty(key, value);
    try {
      write(file, all);
    } catch (InputException e) {
      // A full disk must not stop a file from opening, nor make a save that worked look failed.
    }
  }

  /** A file that is missing or damaged holds nothing. */
  static Properties read(Path file) {
    Properties fields = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      fields.load(in);
      return fields;
    } catch (IOException | IllegalArgumentException e) {
      return new Properties();
    }
  }

  static void write(Path file, Properties fields) {
    var bytes = new ByteArrayOutputStream();
    try {
      fields.store(bytes, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    OutputFiles.write(Map.of(file, bytes.toByteArray()));
  }
}

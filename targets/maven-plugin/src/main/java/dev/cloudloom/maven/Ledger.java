package dev.cloudloom.maven;

import com.google.gson.Gson;
import dev.cloudloom.export.OutputFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;

/**
 * What the last good build did.
 *
 * @param recipe all that the output depends on besides the user's files
 * @param sources by the path of each {@code .cloud} file
 */
record Ledger(String recipe, Map<String, Entry> sources) {
  /** The stamps of the files that one source read and wrote, by path. */
  record Entry(Map<String, String> read, Map<String, String> written) {
    boolean isCurrent() {
      return unchanged(read) && unchanged(written);
    }

    private static boolean unchanged(Map<String, String> stamps) {
      return stamps.entrySet().stream()
          .allMatch(file -> stamp(Path.of(file.getKey())).equals(file.getValue()));
    }
  }

  /** Compared for equality, so that going back to an older file counts as a change too. */
  static String stamp(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.size() + " " + attributes.lastModifiedTime();
    } catch (IOException e) {
      return "missing";
    }
  }

  static Ledger load(Path file) throws IOException {
    return Files.exists(file)
        ? new Gson().fromJson(Files.readString(file), Ledger.class)
        : new Ledger("", Map.of());
  }

  void save(Path file) {
    OutputFiles.write(Map.of(file, new Gson().toJson(this).getBytes(StandardCharsets.UTF_8)));
  }
}

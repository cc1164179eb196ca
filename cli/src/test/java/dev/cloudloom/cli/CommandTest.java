package dev.cloudloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.ir.Texture;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on files in a fresh folder. */
abstract class CommandTest {
  @TempDir Path folder;

  /** What a command printed, with the folder's name left out. */
  record Run(int status, String out, String err) {}

  /** Splits at spaces; {@code ~/} stands for the folder. */
  Run run(String command) {
    var out = new StringWriter();
    var err = new StringWriter();
    String prefix = folder + File.separator;
    String[] arguments =
        Stream.of(command.split(" "))
            .filter(word -> !word.isEmpty())
            .map(word -> word.replace("~/", prefix))
            .toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    return new Run(status, out.toString().replace(prefix, ""), err.toString().replace(prefix, ""));
  }

  /** Runs a command that must succeed without a warning, and gives its output. */
  String succeed(String command) {
    Run run = run(command);
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
    return run.out();
  }

  /** Runs a command that must succeed with some notes, and gives them. */
  String warn(String command) {
    Run run = run(command);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).isNotEmpty();
    return run.err();
  }

  /** Replaces some words of a file, which must have them. */
  void edit(String name, String from, String to) throws IOException {
    String text = Files.readString(folder.resolve(name));
    assertThat(text).contains(from);
    Files.writeString(folder.resolve(name), text.replace(from, to));
  }

  /** Runs a command that must refuse its input and leave no new file, and gives its message. */
  String refuse(String command) throws IOException {
    List<String> before = files();
    Run run = run(command);
    assertThat(run.status()).as(run.err()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).doesNotContain("Exception", "\tat ", "Cloudloom itself");
    assertThat(files()).isEqualTo(before);
    return run.err();
  }

  /** Writes {@code NAME.cloud}, whose members start on line 3. */
  Path graph(String name, String... members) throws IOException {
    return Files.writeString(
        folder.resolve(name + ".cloud"),
        "cloudloom 1\ngraph " + name + " : canvas {\n" + String.join("\n", members) + "\n}\n");
  }

  Texture picture(String name) throws IOException {
    return new AssetFiles().image(name, Files.readAllBytes(folder.resolve(name)));
  }

  /** The bytes of each file, a character each. */
  Map<String, String> contents() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (String name : files()) {
      if (Files.isRegularFile(folder.resolve(name))) {
        contents.put(name, Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1));
      }
    }
    return contents;
  }

  List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.skip(1).map(file -> folder.relativize(file).toString()).sorted().toList();
    }
  }
}

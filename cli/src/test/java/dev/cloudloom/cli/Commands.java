package dev.cloudloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs commands in a JVM of their own, for the tests that must choose its options or end it. */
final class Commands {
  private Commands() {}

  /** A JVM in a folder, with some more options. */
  static ProcessBuilder in(Path folder, List<String> options, List<String> commands) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    words.addAll(options);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Commands.class.getName()));
    words.addAll(commands);
    return new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
  }

  /** For each command, its exit status and the first line of its errors. */
  static List<String> outcomes(ProcessBuilder jvm) throws IOException {
    Process process = jvm.start();
    try (var lines = process.inputReader(UTF_8)) {
      return lines.lines().toList();
    } finally {
      process.destroyForcibly();
    }
  }

  /** Each argument is a command, which is split at spaces. */
  public static void main(String[] commands) {
    var out = new PrintWriter(System.out, true, UTF_8);
    for (String command : commands) {
      var err = new StringWriter();
      int status =
          Main.run(new PrintWriter(Writer.nullWriter()), new PrintWriter(err), command.split(" "));
      out.println((status + " " + err.toString().lines().findFirst().orElse("")).strip());
    }
  }
}

package dev.cloudloom.cli;

import dev.cloudloom.export.Target;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Runs the usual commands once, while the JVM records its start-up cache for the launcher. A cache
 * comes from a single run, and helps only with the classes that the run used.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** The arguments are {@code kernels} or {@code text}, a graph, and a scratch folder. */
  static void main(String[] arguments) {
    String graph = arguments[1];
    String folder = arguments[2];
    if (arguments[0].equals("kernels")) {
      run("render", graph, "-o", folder + "/picture.png", "--size", "64x16");
      return;
    }
    run("check", graph);
    run("fmt", "--check", graph);
    run("nodes", "--json");
    for (Target target : Target.values()) {
      run("export", graph, "--target", target.toString(), "-o", folder);
    }
    String name = String.valueOf(Path.of(graph).getFileName());
    run("import", folder + "/" + name.replace(".cloud", ".gdshader"), "-o", folder + "/" + name);
  }

  private static void run(String... command) {
    Main.run(
        new PrintWriter(Writer.nullWriter()),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8),
        command);
  }
}

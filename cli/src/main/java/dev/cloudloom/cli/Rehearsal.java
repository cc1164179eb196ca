package dev.cloudloom.cli;

import dev.cloudloom.export.Target;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/**
 * Runs the usual commands once, while the JVM records its start-up cache for the launcher. A cache
 * comes from a single run, and helps only with the classes that the run used.
 */
final class Rehearsal {
  private Rehearsal() {}

  /**
   * The arguments are {@code kernels} or {@code text}, the samples' folder, and a scratch folder.
   */
  static void main(String[] arguments) {
    String samples = arguments[1];
    String folder = arguments[2];
    String graph = samples + "/pixel_clouds.cloud";
    String[] last = {"check", graph};
    if (arguments[0].equals("kernels")) {
      // The first time it compiles the kernel, and the last it finds it in the cache.
      last = new String[] {"render", graph, "-o", folder + "/picture.png", "--size", "64x16"};
      run(last);
    } else {
      run("--help");
      run("fmt", "--check", graph);
      run("nodes", "--json");
      for (Target target : Target.values()) {
        run("export", graph, "--target", target.toString(), "-o", folder + "/" + target);
      }
      run("export", samples + "/volumetric_clouds.cloud", "--target", "godot", "-o", folder);
      run("import", folder + "/godot/pixel_clouds.gdshader", "-o", folder + "/imported.cloud");
    }
    // Starting and exiting use classes too.
    Main.main(last);
  }

  private static void run(String... command) {
    Main.run(
        new PrintWriter(Writer.nullWriter()),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8),
        command);
  }
}

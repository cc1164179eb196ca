package dev.cloudloom.samples.speed;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Whole processes, as a user starts them. */
final class CommandTimes {
  private static final String OUT = "target/bench";

  private CommandTimes() {}

  static void print() throws IOException, InterruptedException {
    String render = "render samples/pixel_clouds.cloud -o " + OUT + "/cloud.png";
    Suite.header("Command", "ms");
    for (String sample : new String[] {"pixel_clouds", "cumulus_sky"}) {
      String export = "export samples/" + sample + ".cloud --target godot -o " + OUT;
      time("`export` of `" + sample + "` to Godot", () -> cloudloom(export));
    }
    time("`render` of `pixel_clouds`, kernel cached", () -> cloudloom(render));
    time(
        "`render` of `pixel_clouds`, first time",
        () -> cloudloom(render, Map.of("XDG_CACHE_HOME", emptyFolder())));
  }

  private static String emptyFolder() {
    return System.getProperty("user.dir") + "/" + OUT + "/cache" + System.nanoTime();
  }

  private static void time(String title, Suite.Job job) throws IOException, InterruptedException {
    job.run();
    Suite.row(title, Suite.figure(Suite.median(7, job)));
  }

  static String cloudloom(String arguments) throws IOException, InterruptedException {
    return cloudloom(arguments, Map.of());
  }

  /** Runs the launcher and gives its last line of output. */
  private static String cloudloom(String arguments, Map<String, String> environment)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(("./cloudloom " + arguments).split(" "));
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("cloudloom " + arguments + " failed:\n" + output);
    }
    return output.lines().reduce("", (_, line) -> line);
  }
}

package dev.cloudloom.samples.speed;

import dev.cloudloom.export.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whole processes, as a user starts them. */
final class CommandTimes {
  private static final String OUT = "target/bench";

  private CommandTimes() {}

  static void print() throws IOException, InterruptedException {
    Suite.header(row("`export`, ms", Stream.of(Target.values()).map(target -> "`" + target + "`")));
    for (String sample : List.of("pixel_clouds", "cloud_layer", "cumulus_sky", "weather_sky")) {
      List<String> figures = new ArrayList<>();
      for (Target target : Target.values()) {
        figures.add(time(() -> cloudloom(export(sample, target))));
      }
      Suite.row(row("`" + sample + "`", figures.stream()));
    }

    System.out.println();
    Suite.header("Command", "ms");
    time(
        "`new`",
        () -> cloudloom("new volumetric -o " + OUT + "/sky" + System.nanoTime() + ".cloud"));
    time("`check` of `weather_sky`", () -> cloudloom("check weather_sky"));
    time("`upgrade` of 2,000 nodes", () -> cloudloom("upgrade " + oldGraph()));
    time(
        "`export` of `weather_sky` to Godot, before its bakes are cached",
        () -> cloudloom(export("weather_sky", Target.GODOT), noCache()));

    String render = "render samples/pixel_clouds.cloud -o " + OUT + "/cloud.png";
    time("`render` of `pixel_clouds`, kernel cached", () -> cloudloom(render));
    time("the same, first time", () -> cloudloom(render, noCache()));
    time(
        "the same at 3840×2160, in a heap of 256 MB",
        () -> cloudloom(render + " --size 3840x2160", Map.of("CLOUDLOOM_JAVA_OPTS", "-Xmx256m")));

    for (String format : List.of("sequence", "sheet", "gif", "apng")) {
      String file = OUT + "/" + format + (format.equals("gif") ? "/a.gif" : "/a.png");
      String command =
          "render pixel_clouds --frames 1000 --fps 8 --format %s -o %s".formatted(format, file);
      time(
          "1,000 frames of it as `" + format + "`, in a heap of 48 MB",
          () -> cloudloom(command, Map.of("CLOUDLOOM_JAVA_OPTS", "-Xmx48m")));
    }
  }

  private static Path oldGraph() throws IOException {
    return Files.writeString(Path.of(OUT, "old.cloud"), CompileTimes.chain(2_000).text());
  }

  private static String[] row(String title, Stream<String> cells) {
    return Stream.concat(Stream.of(title), cells).toArray(String[]::new);
  }

  private static String export(String sample, Target target) {
    return "export samples/%s.cloud --target %s -o %s/%2$s".formatted(sample, target, OUT);
  }

  private static Map<String, String> noCache() {
    return Map.of(
        "XDG_CACHE_HOME", Path.of(OUT, "cache" + System.nanoTime()).toAbsolutePath().toString());
  }

  private static void time(String title, Suite.Job job) throws IOException, InterruptedException {
    Suite.row(title, time(job));
  }

  private static String time(Suite.Job job) throws IOException, InterruptedException {
    job.run();
    return Suite.figure(Suite.median(3, job));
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

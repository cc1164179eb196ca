package dev.cloudloom.samples.speed;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Prints the tables of docs/speed.md. It runs from the root of the checkout. */
final class Suite {
  private static final List<String> EVERYTHING =
      List.of(
          "256x144",
          "1280x720",
          "variants",
          "live",
          "noise",
          "ports",
          "queries",
          "garbage",
          "stills",
          "warm-up",
          "compiler",
          "commands",
          "features",
          "games",
          "maven");

  /** How many times as much a large generated input has of everything as a small one. */
  static final int LARGE = 4;

  private Suite() {}

  public static void main(String[] parts) throws Exception {
    for (String part : parts.length == 0 ? EVERYTHING : List.of(parts)) {
      System.out.println();
      switch (part) {
        case "variants" -> FrameTimes.variants();
        case "live" -> LiveTable.print("640x360");
        case String live when live.startsWith("live=") ->
            LiveTable.print(live.substring("live=".length()));
        case "noise" -> FrameTimes.noise();
        case "ports" -> PortTimes.print();
        case "queries" -> QueryTimes.print();
        case "garbage" -> GarbageTable.print();
        case "stills" -> FirstPictureTimes.stills(Path.of("."));
        case String stills when stills.startsWith("stills=") ->
            FirstPictureTimes.stills(Path.of(stills.substring("stills=".length())));
        case "warm-up" -> FirstPictureTimes.warmUp();
        case "compiler" -> CompileTimes.print();
        case "commands" -> CommandTimes.print();
        case "features" -> FeatureTimes.print();
        case "games" -> GameTimes.print();
        case "maven" -> MavenTimes.print();
        case "large-sky" -> System.out.println(GraphInputs.directedSky(LARGE));
        case String folder when Files.isDirectory(Path.of(folder)) ->
            FrameTimes.imports(Path.of(folder));
        default -> FrameTimes.everySample(part);
      }
    }
  }

  static void header(String... titles) {
    row(titles);
    System.out.println("|---".repeat(titles.length) + "|");
  }

  static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  /** To three figures, which is more than a noisy machine can promise. */
  static String figure(double number) {
    return String.format(
        Locale.ROOT, number < 10 ? "%.2f" : number < 100 ? "%.1f" : "%.0f", number);
  }

  /** The median of some runs, in milliseconds. */
  static double median(int runs, Job job) throws IOException, InterruptedException {
    double[] times = new double[runs];
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      job.run();
      times[i] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(times);
    return times[runs / 2];
  }

  static Path jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  /** Runs a program that must succeed, on this JDK if it needs one, and gives what it printed. */
  static String run(Path folder, Object... words) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(Stream.of(words).map(Object::toString).toList());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(builder.command() + " failed:\n" + output);
    }
    return output;
  }

  interface Job {
    void run() throws IOException, InterruptedException;
  }
}

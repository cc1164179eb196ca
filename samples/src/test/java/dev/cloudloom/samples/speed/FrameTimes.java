package dev.cloudloom.samples.speed;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The samples against their baselines: one {@code cloudloom bench} for each figure. */
final class FrameTimes {
  private record Times(double kernel, double export, double baseline) {
    double kernelGain() {
      return baseline / kernel;
    }

    double exportGain() {
      return baseline / export;
    }
  }

  private FrameTimes() {}

  static void everySample(String size) throws IOException, InterruptedException {
    header(size);
    List<Times> one = new ArrayList<>();
    List<Times> two = new ArrayList<>();
    for (String sample : samples()) {
      one.add(bench(sample, size, 1));
      two.add(bench(sample, size, 2));
      row("`" + sample + "`", one.getLast(), two.getLast());
    }
    row("geometric mean", mean(one), mean(two));
  }

  static void headline() throws IOException, InterruptedException {
    header("Sample");
    for (List<String> run :
        List.of(
            List.of("pixel_clouds", "1024x256"),
            List.of("pixel_clouds", "1024x256 --set rect_size=1024,256"),
            List.of("volumetric_clouds", "480x270"))) {
      row(
          "`" + run.get(0) + " --size " + run.get(1) + "`",
          bench(run.get(0), run.get(1), 1),
          bench(run.get(0), run.get(1), 2));
    }
  }

  private static void header(String first) {
    Suite.header(
        first,
        "Baseline, ms",
        "Kernel, ms",
        "Kernel, 1 thread",
        "2 threads",
        "Export, 1 thread",
        "2 threads");
  }

  private static void row(String title, Times one, Times two) {
    Suite.row(
        title,
        Suite.figure(one.baseline()),
        Suite.figure(one.kernel()),
        Suite.figure(one.kernelGain()) + "×",
        Suite.figure(two.kernelGain()) + "×",
        Suite.figure(one.exportGain()) + "×",
        Suite.figure(two.exportGain()) + "×");
  }

  private static Times bench(String sample, String size, int threads)
      throws IOException, InterruptedException {
    String command =
        "bench samples/%s.cloud --against samples/baselines/%<s.frag --json --threads %s --size %s";
    JsonObject result =
        JsonParser.parseString(CommandTimes.cloudloom(command.formatted(sample, threads, size)))
            .getAsJsonObject();
    return new Times(
        result.get("cpu_ms").getAsDouble(),
        result.get("gl_ms").getAsDouble(),
        result.get("against_ms").getAsDouble());
  }

  private static Times mean(List<Times> all) {
    return new Times(
        mean(all, Times::kernel), mean(all, Times::export), mean(all, Times::baseline));
  }

  private static double mean(List<Times> all, ToDoubleFunction<Times> part) {
    return Math.exp(all.stream().mapToDouble(part).map(Math::log).average().orElseThrow());
  }

  private static List<String> samples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("samples/baselines"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".frag", ""))
          .sorted()
          .toList();
    }
  }
}

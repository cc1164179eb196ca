package dev.cloudloom.samples.speed;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Graphs against hand-written shaders: one {@code cloudloom bench} for each figure. */
final class FrameTimes {
  private static final Path GRAPH = Path.of("target/bench/graph.cloud");

  /** Pixel art is timed at its own size, since a kernel shades an enlarged art pixel only once. */
  private static final Map<String, String> ART_SIZES =
      Map.of("pixel_clouds", "256x64", "puffy_clouds", "192x108");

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
      String own = ART_SIZES.getOrDefault(sample, size);
      one.add(bench(sample, own, 1));
      two.add(bench(sample, own, 2));
      row("`" + sample + "`" + (own.equals(size) ? "" : ", " + own), one.getLast(), two.getLast());
    }
    row("geometric mean", mean(one), mean(two));
  }

  /** The samples as people also use them. */
  static void variants() throws IOException, InterruptedException {
    header("Sample");
    for (List<String> run :
        List.of(
            List.of("cumulus_sky", "256x144 --set exact_filter=false"),
            List.of("pixel_clouds", "1024x256"),
            List.of("puffy_clouds", "1152x648"))) {
      row(
          "`" + run.get(0) + " --size " + run.get(1) + "`",
          bench(run.get(0), run.get(1), 1),
          bench(run.get(0), run.get(1), 2));
    }
  }

  /** Imports each shader of a folder, and times the graph against the shader itself. */
  static void imports(Path folder) throws IOException, InterruptedException {
    Suite.header("Shader", "Original, ms", "Kernel", "Export");
    List<Times> all = new ArrayList<>();
    for (String name : files(folder)) {
      try {
        CommandTimes.cloudloom("import --force " + folder.resolve(name) + " -o " + GRAPH);
        all.add(bench(GRAPH + " --threads 1 --size 256x144 --against " + folder.resolve(name)));
        row(name, all.getLast());
      } catch (IOException refusal) {
        // A shader that reads an unset variable, say, draws another picture than its import.
        System.err.println(refusal.getMessage());
        Suite.row(name, "not compared", "", "");
      }
    }
    row("geometric mean", mean(all));
  }

  /** Each 3D noise alone, on a slice along the axes, with the cost of making pixels of it. */
  static void noise() throws IOException, InterruptedException {
    Suite.header("Noise", "16 pixels a cell, ns a pixel", "64 pixels a cell");
    Files.createDirectories(GRAPH.getParent());
    for (String noise : List.of("value", "gradient", "simplex", "worley")) {
      List<String> cells = new ArrayList<>(List.of("`" + noise + "_noise_3d`"));
      for (int side : new int[] {16, 64}) {
        Files.writeString(
            GRAPH,
            "cloudloom 1 graph bare : canvas { output color = %s_noise_3d(vec3(pixel / %s, time), 1) }"
                .formatted(noise, side));
        cells.add(Suite.figure(bench(GRAPH + " --threads 1 --size 1000x1000").kernel()));
      }
      Suite.row(cells.toArray(String[]::new));
    }
  }

  private static void row(String title, Times times) {
    Suite.row(
        title,
        Suite.figure(times.baseline()),
        Suite.figure(times.kernelGain()) + "×",
        Suite.figure(times.exportGain()) + "×");
  }

  private static void header(String first) {
    Suite.header(
        first,
        "Baseline, ms",
        "Kernel, ms",
        "Kernel, 1 thread",
        "2 threads",
        "Export, 1 thread",
        "2 threads",
        "Kernel, 2 threads over 1");
  }

  private static void row(String title, Times one, Times two) {
    Suite.row(
        title,
        Suite.figure(one.baseline()),
        Suite.figure(one.kernel()),
        Suite.figure(one.kernelGain()) + "×",
        Suite.figure(two.kernelGain()) + "×",
        Suite.figure(one.exportGain()) + "×",
        Suite.figure(two.exportGain()) + "×",
        Suite.figure(one.kernel() / two.kernel()) + "×");
  }

  private static Times bench(String sample, String size, int threads)
      throws IOException, InterruptedException {
    return bench(
        "samples/%s.cloud --against samples/baselines/%<s.frag --threads %s --size %s"
            .formatted(sample, threads, size));
  }

  private static Times bench(String arguments) throws IOException, InterruptedException {
    JsonObject result =
        JsonParser.parseString(CommandTimes.cloudloom("bench --json " + arguments))
            .getAsJsonObject();
    return new Times(
        result.get("cpu_ms").getAsDouble(),
        result.get("gl_ms").getAsDouble(),
        result.get("against_ms").isJsonNull()
            ? Double.NaN
            : result.get("against_ms").getAsDouble());
  }

  private static Times mean(List<Times> all) {
    return new Times(
        mean(all, Times::kernel), mean(all, Times::export), mean(all, Times::baseline));
  }

  private static double mean(List<Times> all, ToDoubleFunction<Times> part) {
    return Math.exp(all.stream().mapToDouble(part).map(Math::log).average().orElseThrow());
  }

  static List<String> samples() throws IOException {
    return files(Path.of("samples/baselines")).stream()
        .map(name -> name.replace(".frag", ""))
        .toList();
  }

  private static List<String> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}

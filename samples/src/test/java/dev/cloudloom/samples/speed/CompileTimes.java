package dev.cloudloom.samples.speed;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.grammar.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Text to GLSL in a warm process, as an editor needs it. */
final class CompileTimes {
  /** Each reads the node before it, and some also one from further back. */
  private static final List<String> NODES =
      List.of(
          "gradient_noise(uv + %1$s * 0.1, seed: %3$s)",
          "remap(%1$s, from: vec2(0.2, 0.8))",
          "mix(%1$s, %2$s, amount)",
          "%1$s * 0.9 + sin(time + %3$s) * 0.1",
          "sdf_smooth_union(%1$s, sdf_circle(uv, radius: %2$s))",
          "smoothstep(0, 1, %1$s)");

  /** How a graph's nodes are wired. */
  private enum Shape {
    /** One node after another. */
    CHAIN,
    /** Layers that read nothing of each other, and are added up. */
    LAYERS,
    /** A chain in which every other node chooses between the two before it. */
    CHOICES,
    /** A chain in which every twentieth node is a fractal: a loop that samples a field. */
    FRACTALS;

    String node(int i) {
      String last = "n" + (i - 1);
      String link = NODES.get(i % NODES.size()).formatted(last, "n" + i / 2, i);
      String half = NODES.get(i / 2 % NODES.size());
      return switch (this) {
        case CHAIN -> link;
        case LAYERS ->
            i % 2 == 0 ? last + " + n" + (i - 2) : half.formatted("uv.x * " + i, "uv.y", i);
        case CHOICES ->
            i % 2 == 0
                ? "n%s > amount ? %s : n%1$s".formatted(i - 2, last)
                : half.formatted(last, "n" + i / 2, i);
        case FRACTALS ->
            i % 20 == 0
                ? "fbm(gradient_noise(uv, seed: %s), at: uv + %s)".formatted(i, last)
                : link;
      };
    }

    Source graph(int nodes) {
      StringBuilder text =
          new StringBuilder(
              "cloudloom 1 graph chain : canvas { param amount: float = 0.5 n0 = uv.x\n");
      for (int i = 1; i < nodes; i++) {
        text.append("n%s = %s\n".formatted(i, node(i)));
      }
      return new Source("chain", text + "output color = n" + (nodes - 1) + " }");
    }
  }

  private CompileTimes() {}

  /** A graph of format version 1. */
  static Source chain(int nodes) {
    return Shape.CHAIN.graph(nodes);
  }

  static void print() throws IOException, InterruptedException {
    Compiler compiler = Graphs.compiler();
    Suite.header("Text to GLSL, ms", "200 nodes", "2,000", "10,000");
    for (Shape shape : Shape.values()) {
      List<String> row = new ArrayList<>(List.of(shape.name().toLowerCase(Locale.ROOT)));
      for (int nodes : new int[] {200, 2_000, 10_000}) {
        Source source = shape.graph(nodes);
        Suite.Job job =
            () -> {
              var shader = GlslShader.of(compiler.compile(source, Path.of(""), Overrides.NONE));
              shader.vertex();
              shader.fragment();
            };
        // The JIT compiler takes about this long to settle, and then to learn another shape.
        Suite.median(nodes > 200 ? 3 : shape == Shape.CHAIN ? 2000 : 600, job);
        row.add(Suite.figure(Suite.median(1 + 40_000 / nodes, job)));
      }
      Suite.row(row.toArray(String[]::new));
    }
  }
}

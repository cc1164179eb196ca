package dev.cloudloom.samples.speed;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.GlslShader;
import dev.cloudloom.grammar.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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

  private CompileTimes() {}

  static void print() throws IOException, InterruptedException {
    Compiler compiler = Graphs.compiler();
    Suite.header("Text to GLSL", "ms");
    for (int nodes : new int[] {200, 2_000, 10_000}) {
      Source source = graph(nodes);
      Suite.Job job = () -> GlslShader.of(compiler.compile(source, Path.of(""), Overrides.NONE));
      // The JIT compiler takes about this long to settle.
      Suite.median(nodes == 200 ? 1000 : 3, job);
      Suite.row(nodes + " nodes", Suite.figure(Suite.median(1 + 40_000 / nodes, job)));
    }
  }

  private static Source graph(int nodes) {
    StringBuilder text =
        new StringBuilder(
            "cloudloom 1 graph chain : canvas { param amount: float = 0.5 n0 = uv.x\n");
    for (int i = 1; i < nodes; i++) {
      String node = NODES.get(i % NODES.size()).formatted("n" + (i - 1), "n" + i / 2, i);
      text.append("n%s = %s\n".formatted(i, node));
    }
    return new Source("chain", text + "output color = n" + (nodes - 1) + " }");
  }
}

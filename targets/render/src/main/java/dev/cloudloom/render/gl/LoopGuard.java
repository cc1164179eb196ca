package dev.cloudloom.render.gl;

import dev.cloudloom.render.gl.Drawing.Stages;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes shaders report when llvmpipe cuts their loops short.
 *
 * <p>llvmpipe gives all the loops of one run of a shader a shared budget of 65,535 iterations. Once
 * it is spent, every loop stops after one iteration, and nothing says so. So a guarded shader ends
 * with a loop of two iterations, and writes to a second output whether it got them both. A pixel
 * whose budget is spent is not allowed to discard itself, since its report would go with it.
 */
final class LoopGuard {
  /** The output location, and so the layer, that is not 0 where loops were cut. */
  static final int REPORT = 1;

  /** The guard's own uniform. It must stay 0: it only keeps the last loop from being unrolled. */
  static final String UNIFORM = "cloudloom_zero";

  private static final Pattern LOOP = Pattern.compile("\\b(for|while)\\b");
  private static final Pattern DIRECTIVES =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*(version|extension)\\b.*\\R");

  private static final String PROBE =
      """
      uniform int cloudloom_zero;
      bool cloudloom_spent() {
        int iterations = 0;
        while (iterations < cloudloom_zero + 2) iterations++;
        return iterations < 2;
      }
      #define main cloudloom_main
      """;

  private static final String VERTEX_END =
      """
      flat out int cloudloom_vertex_spent;
      void main() {
        cloudloom_main();
        cloudloom_vertex_spent = int(cloudloom_spent());
      }
      """;

  private static final String FRAGMENT_START =
      """
      flat in int cloudloom_vertex_spent;
      bool cloudloom_cut() { return cloudloom_spent() || cloudloom_vertex_spent != 0; }
      #define discard if (cloudloom_cut()) {} else discard
      """;

  private static final String FRAGMENT_END =
      """
      layout(location = 1) out vec4 cloudloom_report;
      void main() {
        cloudloom_main();
        cloudloom_report = vec4(cloudloom_cut());
      }
      """;

  private LoopGuard() {}

  static boolean isNeeded(String renderer, Stages stages) {
    return renderer.contains("llvmpipe")
        && LOOP.matcher(stages.vertex() + stages.fragment()).find();
  }

  static Stages guarded(Stages stages) {
    return new Stages(
        stages.name(),
        wrap(stages.vertex(), PROBE, VERTEX_END),
        wrap(stages.fragment(), PROBE + FRAGMENT_START, FRAGMENT_END));
  }

  /** Keeps the line numbers, for the driver's messages. */
  private static String wrap(String source, String before, String after) {
    int body = 0;
    for (Matcher directive = DIRECTIVES.matcher(source); directive.find(); ) {
      body = directive.end();
    }
    String head = source.substring(0, body);
    String line = "#line " + (head.lines().count() + 1) + "\n";
    return head + before + line + source.substring(body) + "\n#undef main\n" + after;
  }
}

package dev.cloudloom.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.shader.ShaderPipeline;
import dev.cloudloom.shader.pass.LegaliseOperations;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Most GPUs divide by multiplying with a reciprocal, and the software rasterisers that the tests
 * have do not. So this simulates one: it runs what a shader is printed from, with each division
 * done that way and as far off as GLSL allows.
 */
class ReciprocalDivisionTest {
  /** Every pixel has another divisor {@code b}, and the multiple {@code a = k * b}. */
  private static final String GRAPH =
      """
      cloudloom 2
      graph multiples : canvas {
        b = (floor(screen_pixel.x) + 1) * %s
        k = floor(screen_pixel.y) - 8
        a = k * b
        output color = float(%s)
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a % b == 0
          all(mod(vec2(a, -a), vec2(b, -b)) == 0)
          div(a, b) == k
          wrap(a, 0, b) == 0
          k * 41 % 41 == 0 && div(k * 41, 41) == k
          floor(screen_pixel.x * 997) * k * 6 % 6 == 0 && k * 289 % 289 == 0 && k * 3 % -3 == 0
          floor(screen_pixel.x) * 21 % 9 < 9 && floor(screen_pixel.x) * 10 % 25 < 25
          (k * 6 + 6) % 6 == 0 && (k * 289 + 289) % 289 == 0 && (k * 3 + 3) % -3 == 0
          abs((a + b * 0.25) % b - b * 0.25) < abs(b) * 1e-5 && div(a - b * 0.01, b) == k - 1
          """)
  void holdsAtEveryMultiple(String claim) {
    for (String scale : List.of("1", "-1", "0.1")) {
      for (int ulps = -2; ulps <= 2; ulps++) {
        assertThat(failures(GRAPH.formatted(scale, claim), ulps))
            .as("pixels that fail with a scale of %s, %d ULP off", scale, ulps)
            .isZero();
      }
    }
  }

  @Test
  void theSimulationDoesFallShort() {
    assertThat(failures(GRAPH.formatted("1", "floor(a / b) == k"), 0)).isPositive();
  }

  private static long failures(String graph, int ulps) {
    Program program = ShaderPipeline.optimise(TestGraphs.compile(new Source("g.cloud", graph)));
    List<Value> legal = LegaliseOperations.PASS.apply(program.roots());
    Program onGpu = program.withRoots(new ByReciprocal(ulps).run(legal));
    float[] rgba = Interpreter.render(onGpu, Frame.of(onGpu).withSize(128, 24), 1);
    return IntStream.range(0, rgba.length / 4).filter(i -> rgba[i * 4] != 1).count();
  }

  /** Division and GLSL's own {@code mod}, as such a GPU has them. It merges constant factors. */
  private static final class ByReciprocal extends Rewriter {
    private final int ulps;

    ByReciprocal(int ulps) {
      this.ulps = ulps;
    }

    @Override
    protected Value rewrite(Value old) {
      if (!(old.expr() instanceof Expr.Apply) || old.type().scalar() != Scalar.FLOAT) {
        return super.rewrite(old);
      }
      Value a = get(old.operands().getFirst());
      Value b = get(old.operands().getLast());
      if (old.is(Op.MOD)) {
        return ir.apply(Op.SUB, a, ir.apply(Op.MUL, b, ir.apply(Op.FLOOR, divide(a, b))));
      }
      if (old.is(Op.MUL) && b.literal() != null && a.is(Op.MUL) && a.operand(1).literal() != null) {
        return ir.apply(Op.MUL, a.operand(0), ir.apply(Op.MUL, a.operand(1), b));
      }
      return old.is(Op.DIV) ? divide(a, b) : super.rewrite(old);
    }

    private Value divide(Value a, Value b) {
      return ir.apply(Op.MUL, a, ir.apply(Op.DIV, ir.number(1 + ulps * 0x1p-23), b));
    }
  }
}

package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pass.skip.ExposeOctaves;
import dev.cloudloom.compiler.pass.skip.SkipMaskedWork;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkipMaskedWorkTest {
  /** Costly patterns: two in 0..1 that reach both ends, a blend, and one with no bounds. */
  private static final String NODES =
      """
      node costly(x: float) -> float {
        return repeat i in 3 carry (a = x) { next a = sin(a * 3 + x) }
      }
      node grain(x: float) -> float { return clamp(sin(costly(x) * 5) + 0.5) }
      node bits(x: float) -> float { return step(0, sin(costly(x) * 5)) }
      node soft(x: float) -> float {
        t = fract(x)
        a = bits(floor(x))
        return fma(bits(floor(x) + 1) - a, t * t * (3 - 2 * t), a)
      }
      node fractal(x: float, octaves: int) -> float {
        sum = repeat i in octaves carry (total = 0.0, strength = 1.0) {
          next total = total + grain(x + i) * strength
          next strength = strength / 2
        }
        return sum.total
      }
      node octave(x: float, weight: float) -> float { return grain(x) * weight + sin(x) * cos(x) * exp(-fract(x)) * weight }
      node wild(x: float) -> float { return costly(x) * x }
      """;

  private static List<Value> before(String expression) {
    return TestPipelines.forShaders(Ir.of(NODES, "param k: float = 1  it = " + expression));
  }

  /** The text after the functions. */
  private static String after(String expression) {
    String text = IrText.of(TestPipelines.withShortcuts(before(expression)));
    return text.substring(text.lastIndexOf("\n  return")).replaceFirst("\n.*\n", "");
  }

  @Test
  void aTermThatCannotReachAThresholdIsSkipped() {
    assertThat(after("max(grain(uv.x) + grain(uv.y) * 0.25, 0.5)"))
        .isEqualTo(
"""
%12 = uv.x
%13 = call grain(%12)
%14 = %13#0
%15 = add(%14, 0.25)
%16 = less_equal(%15, 0.5)
%17 = uv.y
%18 = call grain(%17)
%19 = %18#0
%20 = mul(%19, 0.25)
%21 = add(%14, %20)
%22 = select(%16, %15, %21)
it = max(%22, 0.5)
return it
""");
  }

  @Test
  void aFactorOfUnknownSignIsTriedBothWays() {
    assertThat(after("clamp((uv.y + grain(uv.x)) * k)"))
        .isEqualTo(
"""
%12 = uv.y
%13 = add(%12, 1.0)
%14 = mul(%13, $k)
%15 = mul(%12, $k)
%16 = max(%14, %15)
%17 = less_equal(%16, 0.0)
%18 = min(%15, %14)
%19 = greater(%18, 1.0)
%20 = or(%17, %19)
%21 = uv.x
%22 = call grain(%21)
%23 = %22#0
%24 = add(%12, %23)
%25 = mul(%24, $k)
%26 = select(%20, %16, %25)
it = clamp(%26, 0.0, 1.0)
return it
""");
  }

  @Test
  void aMaskHidesEachSideOfABlend() {
    assertThat(after("mix(wild(uv.x), wild(uv.y), smoothstep(0.4, 0.6, uv.x))"))
        .isEqualTo(
"""
%9 = uv.x
%10 = smoothstep(0.4, 0.6, %9)
%11 = equal(%10, 1.0)
%12 = call wild(%9)
%13 = %12#0
%14 = select(%11, 0.0, %13)
%15 = equal(%10, 0.0)
%16 = uv.y
%17 = call wild(%16)
%18 = %17#0
%19 = select(%15, 0.0, %18)
it = mix(%14, %19, %10)
return it
""");
  }

  @Test
  void theOctavesOfALongFractalAreTestedOneByOne() {
    String text = after("step(1, fractal(uv.x, 5))");
    assertThat(text.split("call grain")).hasSize(6);
    assertThat(text.split("select")).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "total + strength * grain(uv.x + i)",
        "grain(uv.x + i) * strength + total",
        "total - strength * (0.5 - grain(uv.x + i))",
        "fma(strength, grain(uv.x + i), total)",
        "total + grain(uv.x + i) / frequency",
        "total + grain(uv.x + i) * exp2(-float(i))",
        "total + 0.5 * (strength * grain(uv.x + i))",
        "total + strength * grain(uv.x + i) - 0.01",
        "total + octave(uv.x + i, strength)",
        "total * 0.5 + grain(uv.x + i)",
      })
  void octavesAreFoundHoweverTheirSumIsSpelt(String next) {
    List<Value> roots = before("step(0.75, %s)".formatted(accumulating(next)));
    List<Value> tested = TestPipelines.withShortcuts(roots);
    assertThat(IrText.of(roots)).doesNotContain("select").contains("in 6 limit");
    assertThat(IrText.of(tested)).contains("select").doesNotContain("in 6 limit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "total + grain(uv.x + i)", // equal weights: no term is small enough to leave out
        "max(total, strength * grain(uv.x + i))",
        "strength * grain(uv.x + total)",
      })
  void otherLoopsStayLoops(String next) {
    List<Value> roots = before("step(0.75, %s)".formatted(accumulating(next)));
    assertThat(ExposeOctaves.PASS.apply(roots)).isEqualTo(roots);
  }

  private static String accumulating(String next) {
    return """
      (repeat i in 6 carry (total = 0.0, strength = 1.0, frequency = 1.0) {
        next total = %s
        next strength = strength / 2
        next frequency = frequency * 2
      }).total"""
        .formatted(next);
  }

  @Test
  void aPileOfCheapLayersGetsOneTest() {
    String pile = "mix(mix(mix(wild(uv.x), 1, step(1, uv.x)), 2, step(2, uv.x)), 3, step(3, uv.x))";
    assertThat(after(pile)).containsOnlyOnce("select");
  }

  @Test
  void aKernelTestsEachOctaveThoughItsCoordinatesComeFromTheLast() {
    String octaves =
        """
        turn = mat3(0, 1.6, 1.2, -1.6, 0.7, -1, -1.2, -1, 1.3)
        p = turn * (turn * (turn * vec3(uv, 1)))
        q = turn * p
        it = max(grain(p.x) + grain(q.x) / 5 + grain((turn * q).x) / 25, 0.7)
        """;
    List<Value> roots = InlineCalls.ALL.apply(Ir.of(NODES, octaves));
    assertThat(IrText.of(roots)).doesNotContain("select");
    assertThat(IrText.of(SkipMaskedWork.IN_KERNEL.apply(roots)).split("select")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max(sin(uv.x) + sin(uv.y) * 0.25, 0.5)", // cheap
        "max(wild(uv.x) + wild(uv.y), 0.5)", // unbounded
        "max(grain(uv.x) + grain(uv.y) * 0.25, 0.26)", // would hardly ever skip
        "max(grain(uv.x) + grain(uv.y) * 0.25, 0.5) + grain(uv.y) + grain(uv.x)", // needed anyway
        "max(uv.x + grain(time), 1.5)", // once a frame
        "max(grain(uv.x), k)", // the same answer for every pixel
        "max(uv.x + (uv.y > 0.9 ? grain(uv.x) : 0) / 2, 1)", // skipped already
        "step(1, fractal(uv.x, 4))",
        "mix(1, wild(uv.x), smoothstep(0.1, 0.2, length(uv)))", // hidden only inside a shape
        "wild(uv.x) * clamp(k)",
        "wild(uv.x) * fract(uv.y)", // zero only on a line
      })
  void leavesAloneWhatNoTestWouldSpeedUp(String expression) {
    List<Value> roots = before(expression);
    assertThat(TestPipelines.withShortcuts(roots)).isEqualTo(roots);
  }

  @Test
  void randomSumsUnderEveryThresholdKeepEveryBit() {
    int shortened = 0;
    for (int seed = 0; seed < 120; seed++) {
      String text = new RandomSum(new Random(seed)).threshold();
      if (seed % 2 == 1) {
        text =
            "repeat j in 2 carry (a = 0.0) { next a = a + %s until uv.x > 0.7 }"
                .formatted(text.replace("uv.x * 7", "uv.x * 7 + j"));
      }
      Program program =
          Clouds.compile(NODES + Clouds.canvas("param k: float = -0.75 output color = " + text));
      Frame frame = Frame.of(program).withSize(16, 8);
      List<Value> plain = List.of(ProjectBuiltins.of(program));
      List<Value> shader = TestPipelines.forShaders(plain);
      List<Value> tested = TestPipelines.withShortcuts(shader);
      shortened += tested.equals(shader) ? 0 : 1;
      int[] expected = SharedPipelinesTest.bits(plain, frame);
      assertThat(SharedPipelinesTest.bits(tested, frame)).as(text).isEqualTo(expected);
      assertThat(SharedPipelinesTest.bits(TestPipelines.forKernels(plain), frame))
          .as(text)
          .isEqualTo(expected);
    }
    assertThat(shortened).as("programs with a shortcut").isGreaterThan(50);
  }

  /** Quarters and terms that rest at their bounds make ties with an edge common. */
  private record RandomSum(Random random) {
    String threshold() {
      String form =
          any(
              "smoothstep(E, E, S)",
              "clamp(S, E, E)",
              "max(S, E)",
              "max(E, S)",
              "min(S, E)",
              "min(E, S)",
              "step(E, S)",
              "step(S, E)",
              "float(S O E)",
              "float(E O S)",
              "S * M",
              "fma(M, S, E)",
              "mix(S, S, M)");
      return fill(form, 3);
    }

    private String sum(int depth) {
      String term = any("grain", "bits", "bits", "soft") + "(X)";
      String octaves =
          "(repeat i in %s carry (t = 0.0, s = 1.0) { next t = t + s * %s next s = s * %s %s }).t"
              .formatted(
                  any("3", "5", "int(clamp(uv.x * 4, 0, 3))"),
                  term.replace("X", "X + i"),
                  any("0.5", "-0.5"),
                  any("", "until uv.y > s"));
      return depth == 0
          ? fill(any(term, term, term, octaves), 0)
          : fill(
              any("(S + S)", "(S - S)", "(E - S)", "(-S)", "(S * E)", "fma(S, E, S)", "(S / D)"),
              depth - 1);
    }

    private String fill(String form, int depth) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < form.length(); i++) {
        char letter = form.charAt(i);
        text.append(
            switch (letter) {
              case 'S' -> sum(depth);
              case 'E' ->
                  any("0.5", "-0.25", "1", "k", "(floor(uv.y * 8) / 4 - 0.75)", "fract(uv.x)");
              case 'D' -> any("k", "-3", "(uv.y - 0.3)");
              case 'M' -> any("smoothstep(0.3, 0.6, uv.y)", "(1 - clamp(uv.x * 3 - 1))");
              case 'O' -> any("<", "<=", ">", ">=");
              case 'X' -> "uv.x * 7 + uv.y * " + random.nextInt(1000);
              default -> String.valueOf(letter);
            });
      }
      return text.toString();
    }

    private String any(String... choices) {
      return choices[random.nextInt(choices.length)];
    }
  }
}

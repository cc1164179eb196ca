package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pass.skip.LeaveSettledFractals;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LeaveSettledFractalsTest {
  /** A costly pattern that rests at 0 or 1, so that sums reach their bounds. */
  private static final String NODES =
      """
      node bits(x: float) -> float {
        return step(0, sin(5 * (repeat i in 8 carry (a = x) { next a = sin(a * 3 + x) + cos(a) })))
      }
      """;

  private static String fractal(String count, String next, String gain) {
    return """
        (repeat i in %s carry (total = 0.0, strength = 1.0) {
          next total = %s
          next strength = strength * %s
        })"""
        .formatted(count, next.replace("@", "bits(uv.x * 7 + uv.y * 91 + i)"), gain);
  }

  private static String plain(String count) {
    return fractal(count, "total + strength * @", "0.5");
  }

  private static List<Value> before(String bindings) {
    return TestPipelines.forShaders(Ir.of(NODES, bindings));
  }

  @Test
  void aLoopStopsOnceItsTotalIsOnOneSide() {
    String text =
        IrText.of(
            LeaveSettledFractals.PASS.apply(
                before("it = max(%s.total, 1.25)".formatted(plain("5")))));
    assertThat(text.substring(text.lastIndexOf("\n  return")).replaceFirst("\n.*\n", ""))
        .isEqualTo(
            """
            %10 = uv.x
            %11 = mul(%10, 7.0)
            %12 = uv.y
            %13 = mul(%12, 91.0)
            %14 = add(%11, %13)
            %16 = to_float(i%15)
            %17 = add(%14, %16)
            %18 = call bits(%17)
            %19 = %18#0
            %20 = mul(strength, %19)
            %21 = add(total, %20)
            %22 = mul(strength, 0.5)
            %23 = mul(reach, 0.5)
            %24 = fma(reach, 0.93750924, %21)
            %25 = min(1.25, 1.25)
            settled = less_equal(%24, %25)
            %26 = add(i%15, 1)
            %27 = greater_equal(%26, 5)
            %28 = or(settled, %27)
            %29 = repeat i%15 in 5 limit 5 carry (total, strength, reach) = (0.0, 1.0, 1.0) next (%21, %22, %23) until %28
            %30 = %29#0
            it = max(%30, 1.25)
            return it
            """);
  }

  @Test
  void twoFractalsShareALoopIfTheyHaveAsManyOctaves() {
    String sum = "it = step(1, %s.total + %s.total * 0.5)";
    String first = plain("5").replace("* 91", "* 37");
    List<Value> fused = LeaveSettledFractals.PASS.apply(before(sum.formatted(first, plain("5"))));
    assertThat(Walk.values(fused))
        .filteredOn(value -> value.expr() instanceof Expr.Loop)
        .singleElement()
        .matches(value -> ((Expr.Loop) value.expr()).leavesEarly());
    assertUnchanged(sum.formatted(first, plain("6")));
  }

  @Test
  void ofTwoFractalsThatAreComparedOnlyOneStopsEarly() {
    String first = plain("8").replace("* 91", "* 37");
    List<Value> roots = before("it = step(%s.total, %s.total)".formatted(first, plain("8")));
    assertThat(Walk.values(LeaveSettledFractals.PASS.apply(roots)))
        .filteredOn(value -> value.expr() instanceof Expr.Loop loop && loop.leavesEarly())
        .hasSize(1);
  }

  @Test
  void edgesThatASumSeldomPassesKeepTheLoopWhole() {
    assertUnchanged("it = smoothstep(0.4, 1.6, %s.total)".formatted(plain("6")));
  }

  @Test
  void aSecondResultKeepsTheLoopWhole() {
    assertUnchanged("sum = %s  it = step(1, sum.total) + sum.strength".formatted(plain("5")));
  }

  @Test
  void aTotalThatIsReadElsewhereKeepsTheLoopWhole() {
    assertUnchanged("sum = %s  it = step(1, sum.total) + sum.total".formatted(plain("5")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "total + @", // no term is small
        "total * 0.5 + strength * @",
        "max(total, strength * @)",
        "total + strength * @ * uv.x", // unbounded
        "total + strength * fract(uv.x + i)", // cheap
      })
  void otherLoopsAreLeftAlone(String next) {
    assertUnchanged("it = step(1, %s.total)".formatted(fractal("6", next, "0.5")));
  }

  @Test
  void manyLoopsInARowAreLeftAlone() {
    assertUnchanged(
        IntStream.range(5, 11)
            .mapToObj(count -> "step(1, %s.total)".formatted(plain(Integer.toString(count))))
            .collect(Collectors.joining(" * ", "it = ", "")));
  }

  private static void assertUnchanged(String bindings) {
    List<Value> roots = before(bindings);
    assertThat(LeaveSettledFractals.PASS.apply(roots)).isEqualTo(roots);
  }

  @Test
  void randomFractalsUnderEveryThresholdKeepEveryBit() {
    int shortened = 0;
    for (int seed = 0; seed < 60; seed++) {
      String text = randomThreshold(new Random(7919L * seed));
      Program program =
          Clouds.compile(NODES + Clouds.canvas("param k: float = -0.75 output color = " + text));
      Frame frame = Frame.of(program).withSize(16, 8);
      List<Value> whole = TestPipelines.forShaders(List.of(ProjectBuiltins.of(program)));
      List<Value> stopping = LeaveSettledFractals.PASS.apply(whole);
      Validator.check(stopping);
      shortened += stopping.equals(whole) ? 0 : 1;
      assertThat(SharedPipelinesTest.bits(stopping, frame))
          .as(text)
          .isEqualTo(SharedPipelinesTest.bits(whole, frame));
    }
    assertThat(shortened).as("programs with an exit").isGreaterThan(30);
  }

  private static String randomThreshold(Random random) {
    String count = any(random, "4", "6", "int(clamp(uv.x * 8, 0, 6))");
    String total =
        fractal(
                count,
                any(
                    random,
                    "total + strength * @",
                    "(@ - 0.5) * strength + total",
                    "total - strength * (@ - 1)",
                    "fma(@, strength, total)"),
                any(random, "0.5", "0.5", "0.7", "-0.5", "0.3"))
            + ".total";
    String second = plain(count).replace("* 91", "* 37") + ".total";
    total = any(random, "%1$s", "(%1$s + %2$s * 0.5)", "(%1$s - %2$s)").formatted(total, second);
    String sum = any(random, "%s", "(1 - %s)", "(%s * k + 1)", "((%s - fract(uv.y)) / 0.5)");
    return any(
            random,
            "smoothstep(E, 1.25, S)",
            "clamp(S, E, 1.5)",
            "max(S, E)",
            "min(E, S)",
            "step(E, S)",
            "step(S, E)",
            "float(S > E)")
        .replace("E", any(random, "0.25", "0.5", "0.75", "0.9375", "(floor(uv.y * 8) / 8)"))
        .replace("S", sum.formatted(total));
  }

  private static String any(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

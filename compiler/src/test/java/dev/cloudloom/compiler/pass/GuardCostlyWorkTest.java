package dev.cloudloom.compiler.pass;

import static dev.cloudloom.compiler.pass.RandomTrial.any;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.analysis.Schedule;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.skip.GuardCostlyWork;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class GuardCostlyWorkTest {
  private static final String NODES =
      """
      node trace(x: float) -> float {
        return repeat i in 30 carry (a = x) { next a = sin(a + x * 3) * cos(a - x) }
      }
      """;

  private static String guarded(String bindings) {
    String text = IrText.of(GuardCostlyWork.IN_SHADER.apply(Ir.of(NODES, bindings)));
    return text.substring(text.lastIndexOf("\n  return")).replaceFirst("\n.*\n", "");
  }

  @Test
  void theSecondOperandWaitsForTheFirst() {
    assertThat(guarded("hit = trace(uv.y)  it = uv.x < 0.5 || hit > 0 ? 1 : hit"))
        .isEqualTo(
            """
            %8 = uv.x
            %9 = less(%8, 0.5)
            %10 = not(%9)
            %11 = uv.y
            %12 = call trace(%11)
            %13 = %12#0
            hit = select(%10, %13, 0.0)
            %14 = greater(hit, 0.0)
            %15 = or(%9, %14)
            it = select(%15, 1.0, hit)
            return it
            """);
  }

  @Test
  void whatALoopFindsIsComputedOnlyWhereItMayBeFound() {
    assertThat(
            guarded(
                """
                walk = repeat i in 40 carry (result = 0.0, found = false) {
                  hit = trace(uv.y + i)
                  stop = uv.x * i > 3 && hit > 0
                  next result = hit
                  next found = stop
                  until stop
                }
                it = walk.found ? walk.result : 0"""))
        .isEqualTo(
            """
            %8 = uv.x
            %10 = to_float(i%9)
            %11 = mul(%8, %10)
            %12 = greater(%11, 3.0)
            %13 = uv.y
            %14 = add(%13, %10)
            %15 = call trace(%14)
            %16 = %15#0
            hit = select(%12, %16, 0.0)
            %17 = greater(hit, 0.0)
            stop = and(%12, %17)
            %18 = repeat i%9 in 40 limit 40 carry (result, found) = (0.0, false) next (hit, stop) until stop
            walk_found = %18#1
            walk_result = %18#0
            it = select(walk_found, walk_result, 0.0)
            return it
            """);
  }

  @Test
  void theStandInKeepsToTheRangeThatALoopsBoundRestsOn() {
    assertThat(
            guarded(
                """
                size = (repeat i in 30 carry (a = 2.0) { next a = clamp(trace(uv.y * i), 2, 4) }).a
                it = uv.x < 0.5 && size > 3 ? 1 : 0"""))
        .containsPattern("select\\(%\\d+, %\\d+, 2\\.0\\)");
  }

  @Test
  void severalResultsThatAreReadUnderDifferentChoicesShareOneBranch() {
    List<Value> roots =
        Ir.of(
            NODES
                + "node both(x: float) -> (a: float, b: float) { output a = trace(x) output b = trace(-x) }",
            """
            hit = both(uv.y)
            found = uv.x < 0.5 && hit.a > 0
            it = (found ? hit.b : 0) + (found ? uv.x : uv.y)""");
    assertThat(Schedule.of(roots, _ -> false, 24)).anyMatch(GuardCostlyWorkTest::isCall);
    assertThat(Schedule.of(GuardCostlyWork.IN_SHADER.apply(roots), _ -> false, 24))
        .noneMatch(GuardCostlyWorkTest::isCall)
        .anyMatch(
            step ->
                step instanceof Step.Branch branch
                    && branch.selects().size() == 2
                    && branch.whenTrue().stream().anyMatch(GuardCostlyWorkTest::isCall));
  }

  private static boolean isCall(Step step) {
    return step instanceof Step.Compute(Value value) && value.expr() instanceof Expr.Call;
  }

  @Test
  void aKernelPacksAMarchButNotALoopThatAllLanesShare() {
    String loop =
        """
        walk = repeat i in 40 carry (a = uv.y) { next a = sin(a + uv.x) * cos(a) %s }
        it = uv.x < 0.5 && walk.a > 0 ? 1 : 0""";
    List<Value> shared = Ir.of(loop.formatted(""));
    List<Value> march = Ir.of(loop.formatted("until a > 0.4"));
    assertThat(GuardCostlyWork.IN_SHADER.apply(shared)).isNotEqualTo(shared);
    assertThat(GuardCostlyWork.IN_KERNEL.apply(shared)).isEqualTo(shared);
    assertThat(GuardCostlyWork.IN_KERNEL.apply(march)).isNotEqualTo(march);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Read without the condition too.
        "hit = trace(uv.y)  it = uv.x < 0.5 && hit > 0 ? 1 : hit",
        // A schedule sees this one.
        "it = uv.x < 0.5 && uv.y < 0.5 ? trace(uv.y) : 0",
        // Computed once a frame.
        "it = uv.x < 0.5 && trace(time) > 0 ? 1 : 0",
        // The neighbours need it.
        "it = uv.x < 0.5 && ddx(trace(uv.y)) > 0 ? 1 : 0",
        // The condition changes between iterations, and the call does not.
        "it = (repeat i in 9 carry (n = 0.0) { next n = n + float(uv.x * i > 3 && trace(uv.y) > 0) }).n"
      })
  void leavesAloneWhatIsNeededOrSkippedAnyway(String bindings) {
    List<Value> roots = Ir.of(NODES, bindings);
    assertThat(GuardCostlyWork.IN_SHADER.apply(roots)).isEqualTo(roots);
  }

  @Test
  void randomLogicKeepsEveryBit() {
    int guarded =
        new RandomTrial(NODES, GuardCostlyWorkTest::randomWalk, 6, 4)
            .changed(200, roots -> roots, GuardCostlyWork.IN_SHADER::apply);
    assertThat(guarded).as("programs with a guard").isGreaterThan(100);
  }

  private static String randomWalk(Random random) {
    String[] inside = {"a > 0", "b > 0.3", "c < 0.5", "uv.x * i > 1", "uv.y > 0.4"};
    String[] after = {"walk.found", "walk.other", "walk.result > 0", "trace(uv.x) > 0"};
    return """
    walk = repeat i in 4 carry (result = 0.25, found = false, other = true) {
      a = trace(uv.y + i)
      b = trace(uv.x - i)
      c = trace(%s)
      stop = %s
      next result = %s
      next found = stop
      next other = %s
      until %s
    }
    output color = vec4(%s ? walk.result : 2, float(%s), 0, 1)
    """
        .formatted(
            any(random, "a", "uv.x * 5", "uv.y + i * 2", "result"),
            logic(random, 2, inside),
            any(random, "a", "c", logic(random, 1, inside) + " ? b : c"),
            logic(random, 2, inside),
            any(random, "stop", "stop", logic(random, 1, inside)),
            logic(random, 1, after),
            logic(random, 2, after));
  }

  private static String logic(Random random, int depth, String... tests) {
    return depth == 0 || random.nextInt(5) == 0
        ? any(random, "(%s)", "(%s)", "!(%s)").formatted(any(random, tests))
        : any(random, "(%s && %s)", "(%s || %s)", "!(%s && %s)")
            .formatted(logic(random, depth - 1, tests), logic(random, depth - 1, tests));
  }
}

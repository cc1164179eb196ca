package dev.cloudloom.compiler.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.Ir;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  /** The primitives in order, with their branches and loops. */
  private static String outline(String bindings) {
    return outline(Schedule.of(Simplify.apply(Ir.of(bindings)), _ -> false, 10));
  }

  private static String outline(List<Step> steps) {
    return steps.stream()
        .map(
            step ->
                switch (step) {
                  case Step.Compute(Value value) ->
                      value.expr() instanceof Expr.Apply apply ? apply.op().word() : "";
                  case Step.Branch it ->
                      "if{" + outline(it.whenTrue()) + "}{" + outline(it.whenFalse()) + "}";
                  case Step.Repeat it -> "repeat{" + outline(it.body()) + "}";
                })
        .filter(word -> !word.isEmpty())
        .collect(joining(" "));
  }

  @Test
  void costlyWorkSinksIntoTheSideThatNeedsIt() {
    assertThat(outline("s = sin(time)  it = uv.x < 1 ? exp(s) : -s"))
        .isEqualTo("less sin if{exp}{neg}");
  }

  @Test
  void aCheapChoiceIsNoBranch() {
    assertThat(outline("it = uv.x < 1 ? -time : time")).isEqualTo("less neg select");
  }

  @Test
  void aChainOfCheapChoicesIsOneBranchUnlessItEndsInCostlyWork() {
    String chain = "it = uv.x < 1 ? 1 : time / 3 < 2 ? 2 : time / 5 < 3 ? 3 : time / 7 < 4 ? 4 : ";
    assertThat(outline(chain + "time"))
        .isEqualTo("less if{}{div less div less div less select select select}");
    assertThat(outline(chain + "sin(time)"))
        .isEqualTo("less if{}{div less if{}{div less if{}{div less if{}{sin}}}}");
  }

  @Test
  void choicesOnOneConditionShareABranchAndItsWork() {
    assertThat(outline("c = uv.x < 1  s = sin(time)  it = (c ? s : 0) + (c ? -s : 1)"))
        .isEqualTo("less if{sin neg}{} add");
  }

  @Test
  void aChoiceThatReadsAnotherGetsItsOwnBranch() {
    assertThat(outline("c = uv.x < 1  a = c ? sin(time) : 0  it = a + (c ? exp(a) : 1)"))
        .isEqualTo("less if{sin}{} if{exp}{} add");
  }

  @Test
  void workLeavesTheLoopsThatDoNotChangeIt() {
    assertThat(
            outline(
                """
                it = repeat i in 9 carry (a = 0.0) {
                  next a = repeat j in 9 carry (b = a) { next b = b * exp(a) + sin(time) }
                }
                """))
        .isEqualTo("sin repeat{exp repeat{mul add}}");
  }

  @Test
  void aDerivativeStaysOutOfTheBranchThatUsesIt() {
    assertThat(outline("it = uv.x < 1 ? exp(ddx(sin(uv.y))) : 0"))
        .isEqualTo("less sin ddx if{exp}{}");
  }
}

package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.IrText;
import org.junit.jupiter.api.Test;

final class SinkLastIterationTest {
  private static String after(String bindings) {
    return IrText.of(TestPipelines.forShaders(Ir.of(bindings)));
  }

  @Test
  void theShadingOfAHitFollowsTheLoop() {
    assertThat(
            after(
                """
                march = repeat i in 40 carry (along = 0.0, shade = 0.5) {
                  gap = uv.x - along
                  hit = gap < 0.01
                  next shade = hit ? sin(exp(gap)) : shade
                  next along = hit ? along : along + gap / 2
                  until hit
                }
                it = march.shade"""))
        .isEqualTo(
            """
            %0 = uv.x
            gap = sub(%0, along)
            %1 = mul(gap, 0.5)
            %2 = add(along, %1)
            hit = less(gap, 0.01)
            %3 = repeat i in 40 limit 40 carry (along, last_hit, last_gap) = (0.0, false, 0.0) next (%2, hit, gap) until hit
            %4 = %3#1
            %5 = %3#2
            %6 = exp(%5)
            %7 = sin(%6)
            march_shade = select(%4, %7, 0.5)
            return march_shade
            """);
  }

  @Test
  void aLoopOfNoIterationsKeepsItsStart() {
    assertThat(
            after(
                """
                param turns: int = 1 in 0..9
                it = (repeat i in turns carry (last = 0.5) { next last = sin(exp(uv.x * i)) }).last"""))
        .isEqualTo(
            """
            turns = clamp($turns, 0, 9)
            %0 = greater(turns, 0)
            %1 = uv.x
            %2 = repeat i in turns limit 9 carry (last_i) = (0) next (i)
            %3 = %2#0
            %4 = to_float(%3)
            %5 = mul(%1, %4)
            %6 = exp(%5)
            %7 = sin(%6)
            it = select(%0, %7, 0.5)
            return it
            """);
  }

  @Test
  void workThatTheNextIterationReadsStays() {
    assertThat(
            after(
                """
                it = (repeat i in 40 carry (x = uv.x) {
                  next x = x > 0.9 ? x : sin(exp(x))
                  until x > 0.9
                }).x"""))
        .doesNotContain("last_")
        .contains("select");
  }
}

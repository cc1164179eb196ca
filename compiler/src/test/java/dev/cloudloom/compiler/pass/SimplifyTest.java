package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplifyTest {
  private static String simplified(String bindings) {
    return IrText.of(Simplify.apply(Ir.of(bindings))).strip().replace("\n", "; ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time * (3 - 2) + 0        | return time
          time + length(vec2(3, 4)) | it = add(time, 5.0); return it
          time / 4                  | it = mul(time, 0.25); return it
          sqrt(time * time)         | %0 = mul(time, time); it = sqrt(%0); return it
          clamp(fract(time))        | it = fract(time); return it
          clamp(abs(time))          | %0 = abs(time); it = min(%0, 1.0); return it
          fract(time) > 2 ? 5 : time | return time
          """)
  void dropsWhatHasNoEffect(String expression, String expected) {
    assertThat(simplified("it = " + expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time * 3 + 1     | %0 = mul(time, 3.0); it = add(%0, 1.0); return it
          time + 0.1 + 0.2 | %0 = add(time, 0.1); it = add(%0, 0.2); return it
          time / 3         | it = div(time, 3.0); return it
          1 / 0            | it = div(1.0, 0.0); return it
          """)
  void neverFusesOrReordersFloats(String expression, String expected) {
    assertThat(simplified("it = " + expression)).isEqualTo(expected);
  }

  @Test
  void keepsTheGuardThatADriversSineNeeds() {
    assertThat(simplified("it = sqrt(1 - sin(time))")).contains("max(");
  }

  @Test
  void aParametersRangeRemovesLaterGuardsButNotItsOwnClamp() {
    assertThat(simplified("param p: float = 1 in 0..2  it = sqrt(min(p, 3))"))
        .isEqualTo("p = clamp($p, 0.0, 2.0); it = sqrt(p); return it");
  }

  @Test
  void aRemainderBoundsALoop() {
    assertThat(simplified("it = repeat i in int(time) % 5 carry (a = 0.0) { next a = a + uv.x }"))
        .contains("limit 4 ");
  }

  @Test
  void aSliderPromisesNothing() {
    assertThat(simplified("param p: float = 1 slider 0..2  it = sqrt(p)"))
        .isEqualTo("%0 = max($p, 0.0); it = sqrt(%0); return it");
  }

  @Test
  void followsACarriedValueThroughEveryIteration() {
    String loop = "l = repeat i in 4 carry (a = 1.0) { next a = a %s uv.x * uv.x } it = abs(l.a)";
    assertThat(simplified(loop.formatted("+"))).doesNotContain("abs");
    assertThat(simplified(loop.formatted("-"))).contains("abs");
  }
}

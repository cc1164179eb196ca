package dev.cloudloom.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.Ir;
import dev.cloudloom.compiler.pass.TestPipelines;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t * t * (3 - 2 * t)                                                             | 0  | 1
          t * t * t * fma(t, fma(t, 6, -15), 10)                                          | 0  | 1
          t * t * (3 - 2 * u)                                                             | 0  | 3
          fma(u * 4 - (t - 2), t, t - 2)                                                  | -2 | 4
          u + (t - u) * (t * 2)                                                           | -1 | 2
          mix(t, u, t) + (u * u - t) * u * (1 - t) + (t * t - u) * t * u                  | 0  | 1
          mix(t, u, t) + (u * u - t) * u * (1 - t) + (t * t - u) * u * u                  | -2 | 3
          repeat i in 3 carry (a = 0.0, s = 1.0) { next a = a + s * t next s = s / 2 }    | 0  | 1.75
          repeat i in 3 carry (a = 0.0) { next a = a + i + 1 }                            | 6  | 6
          repeat i in 3 carry (a = 0.0) { next a = a + i + 1 until t > u }                | 1  | 6
          repeat i in int(t * 3) carry (a = 0.0) { next a = a + i + 1 }                   | 0  | 6
          """)
  void aCloseLookBoundsCurvesBlendsAndShortLoops(String expression, double low, double high) {
    List<Value> roots =
        TestPipelines.forShaders(Ir.of("t = fract(uv.x) u = fract(uv.y) it = " + expression));
    Interval range = Ranges.closely(roots).range(roots.getFirst());
    assertThat(range.low()).isBetween(low - 1e-3, low);
    assertThat(range.high()).isBetween(high, high + 1e-3);
  }
}

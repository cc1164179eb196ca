package dev.cloudloom.compiler.pass;

import static dev.cloudloom.compiler.pass.RandomTrial.any;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.loops.SplitDivergentLoop;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitDivergentLoopTest {
  private static final String NODES =
      """
      node density(x: float) -> float {
        return repeat i in 6 carry (a = x) { next a = sin(a + x * 3) }
      }
      node shade(x: float) -> float {
        return repeat i in 8 carry (total = 0.0) { next total = total + density(x + i) }
      }
      """;

  private static List<Value> march(String light, String exit) {
    return TestPipelines.forShaders(
        Ir.of(
            NODES,
            """
            march = repeat i in 40 carry (along = uv.x, light = 0.0) {
              thickness = density(along)
              next along = along + 0.25
              next light = %s
              %s
            }
            it = march.light"""
                .formatted(light, exit)));
  }

  @Test
  void anInnerLoopTakesTheIdleIterationsAndHandsOutWhatWasCostly() {
    String text =
        IrText.of(
            SplitDivergentLoop.PASS.apply(
                march(
                    "thickness > 0 ? light + shade(along) * thickness : light",
                    "until light > 1")));
    assertThat(text.substring(text.lastIndexOf("\n  return")).replaceFirst("\n.*\n", ""))
        .isEqualTo(
"""
%14 = uv.x
%15 = call density(along)
thickness = %15#0
%16 = greater(thickness, 0.0)
%17 = greater(light, 1.0)
%19 = add(i%18, 1)
%20 = greater_equal(%19, 40)
%21 = or(%17, %20)
%22 = or(%16, %21)
%23 = greater_equal(attempt, 6)
stop = or(%22, %23)
%24 = add(along, 0.25)
%25 = select(stop, along, %24)
%26 = select(stop, i%18, %19)
%30 = repeat attempt in 64 limit 64 carry (along, i%18, thickness%27) = (along%28, i%29, 0.0) next (%25, %26, thickness) until stop
%31 = %30#0
%32 = add(%31, 0.25)
%33 = %30#2
%34 = greater(%33, 0.0)
%35 = call shade(%31)
%36 = %35#0
%37 = mul(%36, %33)
%38 = add(light, %37)
%39 = select(%34, %38, light)
%40 = %30#1
%41 = add(%40, 1)
%42 = greater_equal(%41, 40)
%43 = or(%17, %42)
%45 = repeat i%44 in 40 limit 40 carry (along%28, light, i%29) = (%14, 0.0, 0) next (%32, %39, %41) until %43
march_light = %45#1
return march_light
""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          # Not a march: every pixel takes every iteration.
          thickness > 0 ? light + shade(along) : light;    ''
          # Too little is skipped.
          thickness > 0 ? light + density(-along) : light; until light > 1
          # Both sides have much to do.
          thickness > 0 ? shade(light) : shade(along);     until light > 1
          # The same in every iteration.
          uv.y > 0.5 ? light + shade(along) : light;       until light > thickness
          # The same again after an idle iteration.
          light < 0.5 ? light + shade(along) : light;      until light > thickness
          # An idle iteration is the last.
          thickness > 0 ? light + shade(along) : light;    until !(thickness > 0)
          """)
  void leavesAloneWhatNoSearchWouldSpeedUp(String light, String exit) {
    List<Value> roots = march(light, exit);
    assertThat(SplitDivergentLoop.PASS.apply(roots)).isEqualTo(roots);
  }

  @Test
  void randomMarchesKeepEveryBit() {
    int searching =
        new RandomTrial(NODES, SplitDivergentLoopTest::randomMarch, 8, 4)
            .changed(60, TestPipelines::forShaders, SplitDivergentLoop.PASS::apply);
    assertThat(searching).as("programs with a search").isGreaterThan(30);
  }

  /** Counts from none to many, and idle runs that are longer than a search or end the loop. */
  private static String randomMarch(Random random) {
    return """
    march = repeat i in %s carry (along = uv.x * 9 + uv.y, light = 0.0, other = 0.5, seen = 0) {
      thickness = %s
      inside = %s
      glow = %s
      next along = along + %s
      next light = light + glow
      next other = %s
      next seen = %s
      until %s
    }
    output color = vec4(march.along, march.light, march.other, march.seen)
    """
        .formatted(
            any(random, "1", "7", "30", "int(clamp(uv.y * 40 - 8, -3, 30))"),
            any(random, "density(along)", "density(uv.x + i * 0.2)", "fract(along * 0.1) - 0.5"),
            any(random, "thickness > 0", "thickness > 0.95", "thickness < other", "i % 11 == 10"),
            any(
                random,
                "inside ? shade(along + other) * thickness : 0",
                "inside ? shade(light + i) : thickness / 64",
                "inside ? 0 : shade(along)"),
            any(random, "0.05", "(inside ? 0.1 : 0.3)", "abs(thickness)", "glow * 0.1"),
            any(random, "other", "along", "inside ? light : other", "-other"),
            any(random, "seen + int(inside)", "i", "inside ? i : seen"),
            any(random, "abs(light + glow) > 9", "along > 8", "seen > 3", "inside && i > 12"));
  }
}

package dev.cloudloom.compiler;

import static dev.cloudloom.compiler.Clouds.canvas;
import static dev.cloudloom.compiler.Clouds.compile;
import static dev.cloudloom.compiler.Clouds.number;
import static dev.cloudloom.compiler.Clouds.pixel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '\'',
      textBlock =
          """
      1 / 2 @ 0.5
      2 + 3 * 4 - 1 @ 13
      1 << 2 + 1 @ 8
      6 & 3 == 2 @ 1
      1 | 6 ^ 3 & 2 @ 5
      ~5 @ -6
      !(1 < 2) || 2 >= 2 && 3 != 4 @ 1
      true ^ true @ 0
      .5 + 1. + 1e-1 + 1.0f @ 2.6
      3u - 4 == 0xffffffff @ 1
      min(7u, 9) - 8 == 0xffffffffu @ 1
      max(1, 2) << 1 @ 4
      max(1, 2.5) @ 2.5
      (ivec2(1, 2) + 0.5).y @ 2.5
      vec4(vec2(1, 2).yx, 3, 4).r @ 2
      vec3(0.5).z @ 0.5
      ivec2(vec2(1.9, -1.9)).y @ -1
      bool(0.5) @ 1
      any(vec2(1, 3) > 2) && !all(vec2(1, 3) > 2) @ 1
      (vec2(1, 3) > 2 ? 10 : vec2(4, 5)).x @ 4
      (vec2(1, 3) > 2 ? 10 : 20).y @ 10
      (uv.x < 1 ? [1, 2] : [0.5, 0.25])[1] @ 2
      (mat2(1, 2, 3, 4) * vec2(1, 10)).x @ 31
      (uv * mat2(vec2(1, 2), vec2(3, 4))).x @ 1.5
      (mat2(1, 2, 3, 4) * mat2(0, 1, 1, 0))[0].x @ 3
      (-mat3(uv.x) * 4 + mat3(1) / 2)[2].z @ -1.5
      transpose(mat2(1, 2, 3, 4))[0].y @ 3
      (#336699).g @ 0.4
      (#fff1e833).a @ 0.2
      length(#fff * vec3(3, 4, 0)) @ 5
      dot(mix(#000, #fff, 0.5), vec3(1)) @ 1.5
      [#000, #333][1].b @ 0.2
      tau / pi @ 2
      linear_light @ 0
      time + index + point.x + point.z @ 3.5
      degrees(atan(1)) + radians(180) / pi @ 46
      distance(vec2(1, 1), vec2(4, 5)) @ 5
      cross(vec3(1, 0, 0), vec3(0, 1, 0)).z @ 1
      float_bits(1) == 0x3f800000u && bits_float(0x40000000u) == 2 @ 1
      ceil(1.2) + trunc(-1.7) + fract(2.25) + sign(-3) + abs(-2) @ 2.25
      exp(0) + exp2(3) + cos(0) + sin(0) + tan(0) + step(1, 2) + fma(2, 3, 4) @ 21
      fwidth(pixel.x * 3 - pixel.y) @ 4
      lookup(gradient(0, #000, 0.5, #fff, 1, #333), 0.75).r @ 0.6
      lookup(gradient(0.5, #000, 0.5, #fff), 0.49).r @ 0
      lookup(gradient(0.5, #000, 0.5, #fff), 0.5).r @ 1
      lookup(curve(0.2, 0.1, 0.6, 0.9), uv.x) @ 0.7
      lookup(curve(0.2, 0.1, 0.6, 0.9), 7) @ 0.9
      texture_size(palette([#000, #fff, #fff], [#124, #fed, #fff])).y @ 2
      """)
  void evaluates(String expression, float expected) {
    assertThat(number("", "", expression)).isCloseTo(expected, within(1e-5f));
  }

  @Test
  void bindingsComeInAnyOrderAndShadowBuiltIns() {
    assertThat(number("", "remap = remap(time)  time = größe + 1  größe = 4", "remap"))
        .isEqualTo(10);
  }

  @Test
  void anOutputHidesNoOtherName() {
    assertThat(pixel(compile(canvas("param color: color = #fff  output color = color * 0.5"))))
        .containsOnly(0.5f);
    assertThat(pixel(compile(canvas("output color = #fff  output discard = color.a > 0"))))
        .containsOnly(0);
  }

  @Test
  void aFloatOrAVec3IsAnOpaqueColour() {
    assertThat(pixel(compile(canvas("output color = 0.25"))))
        .containsExactly(0.25f, 0.25f, 0.25f, 1);
    assertThat(pixel(compile(canvas("output color = vec3(uv, 0)"))))
        .containsExactly(0.5f, 0.5f, 0, 1);
  }

  @Test
  void aLoopCarriesValuesAndKeepsThoseWithoutANext() {
    String loop =
        """
        param n: int = 4 in 0..8
        sum = repeat i in n carry (total: float = 0, scale = 1, kept = 7) {
          next total = total + term
          next scale = scale * 2
          term = i * scale
        }
        """;
    assertThat(number("", loop, "sum")).isEqualTo(2 + 8 + 24);
    assertThat(number("", loop, "sum.scale + sum.kept")).isEqualTo(23);
  }

  @Test
  void untilKeepsItsOwnTurnAndLimitCapsTheCount() {
    assertThat(number("", "", "repeat i in 9 carry (a = 0) { next a = a + 10  until i == 2 }"))
        .isEqualTo(30);
    assertThat(
            number(
                "", "param n: int = 50", "repeat i in n limit 5 carry (a = 0) { next a = a + 1 }"))
        .isEqualTo(5);
  }

  @Test
  void aLoopsNamesShadowOnlyInItsBody() {
    String bindings =
        "a = 5  b = repeat i in 3 carry (a = a) { b = 2  next a = repeat i in b carry (c = a) { next c = c + i } }";
    assertThat(number("", bindings, "b")).isEqualTo(8);
  }
}

package dev.cloudloom.compiler;

import static dev.cloudloom.compiler.Clouds.canvas;
import static dev.cloudloom.compiler.Clouds.compile;
import static dev.cloudloom.compiler.Clouds.number;
import static dev.cloudloom.compiler.Clouds.pixel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.TestPipelines;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers that docs/numbers.md gives where GLSL has none. */
class NumbersTest {
  @ParameterizedTest(name = "{1} with {0}")
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      x: float = 0.25 @ smoothstep(1, 0, x) @ 0.84375
      x: float = 1 @ smoothstep(1, 1, x) @ 0
      x: float = 1.001 @ smoothstep(1, 1, x) @ 1
      x: float = 0 @ clamp(x, 3, 2) @ 2
      x: float = 7 @ clamp(x, 3, 2) @ 2
      x: float = -2; y: float = 2 @ pow(x, y) @ 0
      x: float = 0; y: float = -1 @ pow(x, y) @ 0
      x: float = -2; y: float = 0 @ pow(x, y) @ 1
      x: float = 0; y: float = 0 @ pow(x, y) @ 1
      x: float = 2; y: float = -2 @ pow(x, y) @ 0.25
      x: float = -4 @ sqrt(x) @ 0
      x: float = -1 @ log(x) @ -69.07755
      x: float = 0 @ log2(x) @ -99.657845
      x: float = 0 @ inverse_sqrt(x) / 1e15 @ 1
      x: float = 2 @ asin(x) @ 1.5707964
      x: float = -2 @ acos(x) @ 3.1415927
      x: float = 0 @ atan2(x, x) @ 0
      x: float = 0 @ atan2(x, -x) @ 0
      x: float = -1 @ atan2(0, x) @ 3.1415927
      x: vec3 = 0 @ length(normalize(x)) @ 0
      x: float = 2.5 @ round(x) @ 2
      x: float = 3.5 @ round(x) @ 4
      x: float = -1 @ x % 4 @ 3
      x: float = 1 @ mod(x, -4) @ -3
      x: float = -1 @ div(x, 4) @ -1
      x: uint = 7; y: uint = 0 @ div(x, y) + x % y @ 0
      x: uint = 0xffffffffu; y: uint = 10 @ x % y @ 5
      x: uint = 0xffffffffu; y: uint = 0x80000000u @ div(x, y) @ 1
      n: int = 33 @ 1 << n @ 2
      n: int = -31 @ -8 >> n @ -4
      n: int = 63 @ 0x80000000u >> n @ 1
      x: float = -1.75 @ int(x) @ -1
      x: float = -1.75 @ uint(x) @ 0
      x: int = 2147483647 @ x + 1 == -2147483648 @ 1
      i: int = -1 @ [5, 6, 7][i] @ 5
      i: int = 9 @ vec3(5, 6, 7)[i] @ 7
      i: uint = 0xffffffffu @ [5, 6, 7][i] @ 7
      i: int = 2 @ mat2(1, 2, 3, 4)[i].x @ 3
      i: int = -3 @ texel(palette([#333, #fff]), i).r @ 0.2
      i: int = 30 @ texel(palette([#fff, #333]), i).r @ 0.2
      """)
  void holdsAtRunTimeAndWhenFolded(String declarations, String expression, float expected) {
    for (String keyword : List.of("\nparam ", "\noption ")) {
      String controls = keyword + declarations.replace(";", keyword);
      assertThat(number("", controls, expression)).as(keyword).isCloseTo(expected, within(1e-5f));
    }
  }

  @Test
  void integerDivisionRoundsDownForEverySign() {
    Program program =
        compile(
            canvas(
                """
        param a: int = 0
        param b: int = 0
        param quotient: int = 0
        param rest: int = 0
        output color = vec4(div(a, b) == quotient, a % b == rest, 1, 1)
        """));
    int[] awkward = {
      Integer.MIN_VALUE, Integer.MIN_VALUE + 1, -8, -4, -3, -1, 0, 1, 3, 4, 8, Integer.MAX_VALUE
    };
    for (int a : awkward) {
      for (int b : awkward) {
        int[] values = {a, b, b == 0 ? 0 : Math.floorDiv(a, b), b == 0 ? 0 : Math.floorMod(a, b)};
        Settings settings = program.defaults();
        for (int i = 0; i < values.length; i++) {
          settings = settings.with(program.parameters().get(i), Literal.of(Type.INT, values[i]));
        }
        assertThat(pixel(program.withDefaults(settings))).as(a + " by " + b).containsOnly(1);
      }
    }
  }

  @Test
  void rangesRemoveTheGuards() {
    Program program =
        compile(
            canvas(
                """
        param x: float = 1 in 0..2
        param n: int = 1 in 0..99
        output color = vec4(pow(x, 2.2), sqrt(x), n % 7, div(n, 7))
        """));
    assertThat(Walk.everything(TestPipelines.forShaders(program.roots())))
        .noneMatch(value -> value.is(Op.SELECT) || value.is(Op.MAX));
  }
}

package dev.cloudloom.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pass.loops.VectoriseOctaves;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectoriseOctavesTest {
  private static final String NODES =
      """
      node corner(cell: vec2, salt: float) -> (height: float, tilt: vec2) {
        bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca6bu)
        key = bits.x + bits.y
        output height = float(int(key * (key ^ key >> 16u))) / 4294967296.0 + sin(salt)
        output tilt = vec2(cos(salt), exp(salt))
      }
      node blotch(at: vec2, salt: float) -> float {
        a = corner(floor(at), salt)
        b = corner(floor(at.yx) + 1, salt + 1)
        blend = smoothstep(0, 1, fract(at)) * a.tilt + b.tilt
        return mix(a.height, b.height, blend.x) * blend.y + time
      }
      node swirl(at: vec3) -> vec3 {
        return sin(at.yzx * at.x) + cos(vec3(at.xy, 2) * 3) * at.z
      }
      node twist(at: vec3) -> vec3 { return cross(sin(at), cos(at.yzx)) }
      node ring(at: vec2) -> float { return sin(length(at) * 9) * exp(at.x) * cos(at.y) }
      """;

  private static List<Value> fractal(String count, String total, String at) {
    return List.of(ProjectBuiltins.of(program(count, total, at)));
  }

  private static Program program(String count, String total, String at) {
    String body =
        """
        param salt: float = 0.3
        param turns: int = 4 in 3..4
        sum = repeat i in %s carry (total = 0.0, at = uv * 5, strength = 1.0) {
          next total = %s
          next at = %s
          next strength = strength / 2
        }
        output color = vec4(sum.total, sum.at, sum.strength)
        """
            .formatted(count, total, at);
    return Clouds.compile(NODES + Clouds.canvas(body));
  }

  @Test
  void whatDiffersBetweenTheCallsBecomesAVectorForEachComponent() {
    List<Function> functions =
        Walk.functions(
            VectoriseOctaves.PASS.apply(fractal("4", "total + blotch(at, salt)", "at * 2")));
    assertThat(functions).extracting(Function::name).contains("blotch_x4").doesNotContain("blotch");
    assertThat(functions)
        .filteredOn(function -> function.name().equals("blotch_x4"))
        .flatExtracting(Function::parameters)
        .extracting(Value::toString)
        .containsExactly("at_x: vec4", "at_y: vec4", "salt: float", "time: float");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          3; total + blotch(at, salt) * strength;            at * 2
          4; (total + 1) * blotch(at + i, strength);         at.yx
          5; total + blotch(uv, i);                          at
          8; max(total, blotch(vec2(i), uv.x));              at + total * 0
          6; total + blotch(at, salt) + blotch(-at, i);      at * 1.5
          4; total + length(swirl(vec3(at, strength)));      at * 2
          """)
  void keepsEveryBit(String count, String total, String at) {
    List<Value> plain = fractal(count, total, at);
    List<Value> widened = VectoriseOctaves.PASS.apply(plain);
    Validator.check(widened);
    assertThat(Walk.functions(widened)).anyMatch(function -> function.name().endsWith("_x4"));
    Frame frame = Frame.of(program(count, total, at)).withSize(8, 4).withTime(2);
    assertThat(SharedPipelinesTest.bits(widened, frame))
        .isEqualTo(SharedPipelinesTest.bits(plain, frame));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          2;     total + blotch(at, salt);                   at * 2
          turns; total + blotch(at, salt);                   at * 2
          # Each call waits for the last, directly or through another carried value.
          4;     blotch(at, total);                          at * 2
          4;     blotch(at, salt);                           at + total
          4;     total < 0.5 ? blotch(at, salt) : total;     at * 2
          # These mix the components of a vector.
          4;     total + ring(at);                           at * 2
          4;     total + twist(vec3(at, i)).x;               at * 2
          """)
  void leavesAloneWhatCannotRunAbreast(String count, String total, String at) {
    List<Value> roots = fractal(count, total, at);
    assertThat(VectoriseOctaves.PASS.apply(roots)).isEqualTo(roots);
  }
}

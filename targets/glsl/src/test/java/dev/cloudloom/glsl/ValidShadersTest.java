package dev.cloudloom.glsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.glsl.three.ThreeTarget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the IR can hold becomes a shader that the reference compiler accepts. */
class ValidShadersTest {
  private final Builder ir = new Builder();
  private final Map<Parameter, Setting> uniforms = new LinkedHashMap<>();

  @TempDir Path folder;

  @Test
  void everyPrimitiveOnEveryType() throws Exception {
    List<Type> types =
        new ArrayList<>(List.of(new Type.Matrix(3), new Type.Image(2), new Type.Image(3)));
    for (Scalar scalar : Scalar.values()) {
      types.addAll(List.of(scalar.times(1), scalar.times(2), scalar.times(3)));
    }
    List<Value> results = new ArrayList<>();
    Set<Op> covered = EnumSet.noneOf(Op.class);
    for (Op op : EnumSet.complementOf(EnumSet.of(Op.FETCH, Op.REDUCE_ANGLE))) {
      for (List<Type> signature : signatures(types, op.arity())) {
        List<Value> operands = new ArrayList<>();
        signature.forEach(type -> operands.add(operand(type, operands.size())));
        if (accepts(op, operands)) {
          results.add(ir.apply(op, operands));
          covered.add(op);
        }
      }
    }
    assertThat(covered).hasSize(Op.values().length - 2);
    Fixtures.validate(program(Kind.CANVAS, results), folder);
  }

  @ParameterizedTest
  @EnumSource
  void everyBuiltin(Kind kind) throws Exception {
    List<Value> inputs =
        EnumSet.allOf(Builtin.class).stream().filter(kind::has).map(ir::input).toList();
    Fixtures.validate(program(kind, inputs), folder);
  }

  @Test
  void arraysAreChosenCarriedAndIndexed() throws Exception {
    Fixtures.validate(
        Fixtures.compile(
            """
            graph arrays : canvas {
              chosen = uv.x < 0.5 ? [0.1, 0.2, 0.3] : [uv.y, time, 1.0]
              rolled = repeat i in int(uv.y * 9) limit 9 carry (row = chosen) {
                next row = [row[1], row[2], row[0] * 0.5]
              }
              output color = rolled.row[int(uv.x * 3)]
            }
            """),
        folder);
  }

  @Test
  void anyNameAndCommentIsSafe() throws Exception {
    Program program =
        Fixtures.compile(
            """
            /// Ends */ with ${a} `b` </script> and \\
            graph main : sky {
              param position: float = 1
              param u_time: float = 1
              param gl_x: float = 1
              param a__b: float = 1
              /// A line that would swallow the next \\
              param a_b: float = 1
              /// Größe, 雲 🌥
              param größe: float = 1
              param viewMatrix: float = 1
              in = sin(position + u_time + gl_x + a__b + a_b + größe + viewMatrix + time)
              v_ray = direction * in
              output color = v_ray * v_ray
            }
            """);
    Fixtures.validate(program, folder);
    assertThat(GlslShader.of(program).fragment())
        .matches("\\p{ASCII}*")
        .contains("// Gro<U+00DF>e, <U+96F2> <U+1F325>");
    assertThat(GlslShader.of(program).parameters().values())
        .containsExactly("position", "u_time_2", "vgl_x", "a_b_2", "a_b", "grosse", "viewMatrix");
    assertThat(Fixtures.text(ThreeTarget.files(program), "main.js"))
        .contains("// Ends * / with \\${a} \\`b\\` < /script> and \\\\ .\n");
  }

  private static List<List<Type>> signatures(List<Type> types, int arity) {
    if (arity == 0) {
      return List.of(List.of());
    }
    List<List<Type>> all = new ArrayList<>();
    for (List<Type> shorter : signatures(types, arity - 1)) {
      for (Type type : types) {
        all.add(new ArrayList<>(shorter));
        all.getLast().add(type);
      }
    }
    return all;
  }

  private boolean accepts(Op op, List<Value> operands) {
    try {
      ir.apply(op, operands);
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** A value that the optimiser knows nothing of. */
  private Value operand(Type type, int place) {
    if (type instanceof Type.Matrix) {
      Value column = operand(Type.VEC3, place);
      return ir.construct(type, List.of(column, ir.swizzle(column, 1, 2, 0), column));
    }
    Parameter parameter = Parameter.of("in_" + type + "_" + place, type);
    uniforms.put(parameter, type instanceof Type.Image ? Texture.WHITE : Literal.of(type, 1));
    return ir.uniform(parameter);
  }

  /** Adds up every component of the values, so that none can be dropped. */
  private Program program(Kind kind, List<Value> values) {
    Value sum = ir.element(ir.input(Builtin.SCREEN_PIXEL), 0);
    for (Value value : values) {
      Value vector = value.type() instanceof Type.Matrix ? ir.element(value, 1) : value;
      for (Value component : ir.elements(ir.apply(Op.TO_FLOAT, vector))) {
        sum = ir.apply(Op.ADD, sum, component);
      }
    }
    return new Program(
        "all",
        "",
        kind,
        List.copyOf(uniforms.keySet()),
        Scene.defaults(kind).with(new Settings(uniforms)),
        List.of(),
        RenderState.DEFAULT,
        Preview.DEFAULT,
        ir.spread(sum, 4),
        ir.bool(false),
        List.of());
  }
}

package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/** Suggests what to call a value that needs a variable though the graph gave it no name. */
final class Hints {
  private Hints() {}

  static String of(Value value) {
    String own = known(value);
    // A parameter held to its range has the name of its uniform.
    if (own != null
        && !(value.operands().stream().anyMatch(v -> v.isLeaf() && own.equals(known(v)))
            && value.is(Op.CLAMP))) {
      return own;
    }
    if (value.type() instanceof Type.Array) {
      return "table";
    }
    return switch (value.expr()) {
      case Expr.Apply apply -> describe(apply.op(), value);
      case Expr.Result(Value tuple, _) when tuple.expr() instanceof Expr.Call call ->
          call.function().name() + "_result";
      case Expr.Element _ -> "entry";
      case Expr.Swizzle swizzle -> of(swizzle.vector()) + "_part";
      case Expr.Construct _ -> value.type() instanceof Type.Matrix ? "matrix" : "vector";
      default -> "value";
    };
  }

  private static @Nullable String known(Value value) {
    return switch (value.expr()) {
      case Expr.Uniform uniform -> uniform.parameter().name();
      case Expr.Input input -> input.builtin().word();
      default -> value.name();
    };
  }

  private static String describe(Op op, Value value) {
    if (value.type().scalar() == Scalar.BOOL) {
      return "test";
    }
    String subject = known(value.operand(0));
    String prefix = subject == null ? "" : subject + "_";
    return switch (op) {
      case ADD, FMA -> "sum";
      case SUB -> "offset";
      case MUL, MATRIX_PRODUCT -> prefix + "scaled";
      case DIV -> "ratio";
      case MIN, MAX, CLAMP -> prefix + "clamped";
      case FLOOR, CEIL, ROUND, TRUNC -> prefix + "whole";
      case FRACT -> prefix + "fraction";
      case MOD, REM -> prefix + "wrapped";
      case AND, OR, XOR, NOT, SHIFT_LEFT, SHIFT_RIGHT, FLOAT_BITS -> "bits";
      case TO_FLOAT, TO_INT, TO_UINT ->
          (subject == null ? "as_" : prefix) + value.type().scalar().times(1);
      case SELECT -> "chosen";
      case MIX -> "blend";
      case STEP, SMOOTHSTEP -> "edge";
      case SAMPLE, TEXEL -> prefix + "texel";
      case TEXTURE_SIZE -> prefix + "size";
      case NORMALIZE -> prefix + "unit";
      default -> subject == null ? op.word() + "_value" : prefix + op.word();
    };
  }
}

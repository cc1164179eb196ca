package dev.cloudloom.shader;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Suggests what to call a value that needs a variable though the graph gave it no name. */
public final class NameHints {
  /** How many unnamed operations to look through for a name. */
  private static final int DEPTH = 3;

  private static final int BRIEF = 20;

  private NameHints() {}

  /** Whether its name says anything. Many nodes call their input just "value". */
  public static boolean isNamed(Value value) {
    return value.name() != null && !value.name().equals("value");
  }

  public static String of(Value value) {
    String own = known(value);
    if (own == null && value.is(Op.CLAMP) && Idioms.isImageRead(value.operand(0))) {
      return of(value.operand(0));
    }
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
      case Expr.Swizzle(Value vector, List<Integer> components) ->
          of(vector) + (components.size() == 1 ? "_" + "xyzw".charAt(components.getFirst()) : "");
      case Expr.Construct _ when Idioms.isSplat(value) -> of(value.operand(0));
      case Expr.Construct _ -> value.type() instanceof Type.Matrix ? "matrix" : "vector";
      default -> "value";
    };
  }

  private static @Nullable String known(Value value) {
    return switch (value.expr()) {
      case Expr.Uniform uniform -> uniform.parameter().name();
      case Expr.Input input -> input.builtin().word();
      case Expr.Variable _ -> value.name();
      default -> isNamed(value) ? value.name() : null;
    };
  }

  /** The nearest name among what a value is computed from. */
  private static @Nullable String subject(Value value, int depth) {
    List<String> names = new ArrayList<>();
    value.operands().forEach(operand -> names.add(known(operand)));
    if (depth > 0) {
      value.operands().forEach(operand -> names.add(subject(operand, depth - 1)));
    }
    return names.stream().filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Such as {@code clear_minus_left}, where both sides can be said briefly. */
  private static String relation(Value value, String word, String otherwise) {
    String left = known(value.operand(0));
    Value second = Idioms.unsplat(value.operand(1));
    String right = second.isAll(1) ? "1" : known(second);
    if (value.operand(0).isAll(1) && !value.is(Op.ADD) && right != null) {
      return (value.is(Op.DIV) ? "per_" : "one_minus_") + right;
    }
    if (left == null || right == null || left.length() + right.length() > BRIEF) {
      return otherwise;
    }
    return left.equals(right) && value.is(Op.MUL) ? left + "_squared" : left + word + right;
  }

  private static String describe(Op op, Value value) {
    String subject = subject(value, DEPTH);
    String prefix = subject == null ? "" : subject + "_";
    if (value.type().scalar() == Scalar.BOOL) {
      return prefix + "test";
    }
    return switch (op) {
      case ADD -> relation(value, "_plus_", prefix + "sum");
      case FMA -> prefix + "sum";
      case SUB -> relation(value, "_minus_", prefix + "offset");
      case MUL, MATRIX_PRODUCT -> relation(value, "_times_", prefix + "scaled");
      case DIV ->
          relation(value, "_per_", prefix + (value.operand(0).isAll(1) ? "inverse" : "ratio"));
      case MIN, MAX, CLAMP -> prefix + "clamped";
      case FLOOR, CEIL, ROUND, TRUNC -> prefix + "whole";
      case FRACT -> prefix + "fraction";
      case MOD, REM -> prefix + "wrapped";
      case AND, OR, XOR, NOT, SHIFT_LEFT, SHIFT_RIGHT, FLOAT_BITS -> prefix + "bits";
      case TO_FLOAT, TO_INT, TO_UINT ->
          (subject == null ? "as_" : prefix) + value.type().scalar().times(1);
      case SELECT -> prefix + "choice";
      case MIX -> prefix + "blend";
      case STEP, SMOOTHSTEP -> prefix + "edge";
      case SAMPLE, SAMPLE_LEVEL, TEXEL -> prefix + "texel";
      case TEXTURE_SIZE -> prefix + "size";
      case NORMALIZE -> prefix + "unit";
      default -> subject == null ? op.word() + "_value" : prefix + op.word();
    };
  }
}

package dev.cloudloom.compiler.pass.simplify;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a primitive in its simplest form. Every rule gives the same bits as the original, but for
 * NaN, infinities and the sign of zero: none reorders or fuses float arithmetic.
 */
public final class AlgebraicIdentities {
  private final Builder ir;

  public AlgebraicIdentities(Builder ir) {
    this.ir = ir;
  }

  public Value apply(Op op, Value... operands) {
    return apply(op, List.of(operands));
  }

  /** The operands have equal widths wherever the primitive wants that. */
  public Value apply(Op op, List<Value> operands) {
    Value simpler = ConstantFolding.of(ir, op, operands);
    if (simpler == null) {
      Value b = operands.get(Math.min(1, operands.size() - 1));
      simpler = simpler(op, operands.getFirst(), b, operands.getLast());
    }
    return simpler != null ? simpler : ir.apply(op, operands);
  }

  private @Nullable Value simpler(Op op, Value a, Value b, Value c) {
    return switch (op) {
      case ADD, XOR -> a.isAll(0) ? b : b.isAll(0) ? a : null;
      case SUB -> b.isAll(0) ? a : a.equals(b) ? like(a, 0) : a.isAll(0) ? apply(Op.NEG, b) : null;
      case MUL -> a.isAll(1) || b.isAll(0) ? b : b.isAll(1) || a.isAll(0) ? a : null;
      case DIV -> b.isAll(1) || a.isAll(0) ? a : Idioms.isPowerOfTwo(b) ? byReciprocal(a, b) : null;
      case FMA -> fma(a, b, c);
      case NEG, NOT -> a.is(op) ? a.operand(0) : null;
      case MIN, MAX -> a.equals(b) ? a : null;
      case AND -> a.isAll(0) || a.equals(b) || isTrue(b) ? a : b.isAll(0) || isTrue(a) ? b : null;
      case OR -> b.isAll(0) || a.equals(b) || isTrue(a) ? a : a.isAll(0) || isTrue(b) ? b : null;
      case SHIFT_LEFT, SHIFT_RIGHT -> b.isAll(0) ? a : null;
      case SELECT -> select(a, b, c);
      case MIX -> c.isAll(0) ? a : c.isAll(1) ? b : null;
      case POW -> b.isAll(1) ? a : null;
      case FLOOR, CEIL, ROUND, TRUNC -> isWhole(a) ? a : onceIfSplat(op, a);
      case FRACT -> onceIfSplat(op, a);
      case TO_FLOAT -> a.type().scalar() == Scalar.FLOAT ? a : convertSides(a);
      case TO_INT -> convert(a, Scalar.INT, Op.TO_UINT);
      case TO_UINT -> convert(a, Scalar.UINT, Op.TO_INT);
      case ANY, ALL -> a.type().isScalar() ? a : null;
      default -> null;
    };
  }

  private @Nullable Value onceIfSplat(Op op, Value a) {
    return Idioms.isSplat(a) ? ir.construct(a.type(), List.of(apply(op, Idioms.unsplat(a)))) : null;
  }

  private @Nullable Value fma(Value a, Value b, Value c) {
    if (a.isAll(0) || b.isAll(0) || a.isAll(1) || b.isAll(1) || c.isAll(0)) {
      return apply(Op.ADD, apply(Op.MUL, a, b), c);
    }
    return null;
  }

  private @Nullable Value select(Value condition, Value yes, Value no) {
    if (condition.isAll(1) || yes.equals(no)) {
      return yes;
    } else if (condition.isAll(0)) {
      return no;
    } else if (condition.is(Op.NOT)) {
      return apply(Op.SELECT, condition.operand(0), no, yes);
    } else if (yes.is(Op.SELECT) && yes.operand(0).equals(condition)) {
      return apply(Op.SELECT, condition, yes.operand(1), no);
    } else if (no.is(Op.SELECT) && no.operand(0).equals(condition)) {
      return apply(Op.SELECT, condition, yes, no.operand(2));
    } else if (yes.type().equals(condition.type()) && yes.isAll(1) && no.isAll(0)) {
      return condition;
    }
    return null;
  }

  /**
   * Moves a conversion into a choice between whole numbers: {@code float(c ? 1 : 2)} is {@code c ?
   * 1.0 : 2.0}.
   */
  private @Nullable Value convertSides(Value a) {
    if (!a.is(Op.SELECT) || a.operand(1).literal() == null || a.operand(2).literal() == null) {
      return null;
    }
    return apply(
        Op.SELECT,
        a.operand(0),
        apply(Op.TO_FLOAT, a.operand(1)),
        apply(Op.TO_FLOAT, a.operand(2)));
  }

  /** A conversion to the same type, or back from the other sign, changes no bits. */
  private static @Nullable Value convert(Value a, Scalar to, Op inverse) {
    if (a.type().scalar() == to) {
      return a;
    }
    return a.is(inverse) && a.operand(0).type().scalar() == to ? a.operand(0) : null;
  }

  private Value byReciprocal(Value a, Value b) {
    Value reciprocal = ConstantFolding.of(ir, Op.DIV, List.of(like(b, 1), b));
    return reciprocal == null ? ir.apply(Op.DIV, a, b) : apply(Op.MUL, a, reciprocal);
  }

  private static boolean isWhole(Value a) {
    return Idioms.isRounding(a)
        || (a.is(Op.TO_FLOAT) && a.operand(0).type().scalar() != Scalar.FLOAT);
  }

  private static boolean isTrue(Value value) {
    return value.type().scalar() == Scalar.BOOL && value.isAll(1);
  }

  private Value like(Value model, double number) {
    return ir.constant(model.type(), number);
  }
}

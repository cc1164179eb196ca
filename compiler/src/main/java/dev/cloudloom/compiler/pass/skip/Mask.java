package dev.cloudloom.compiler.pass.skip;

import dev.cloudloom.compiler.analysis.ExclusiveCost;
import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A weight that is exactly 0 or 1 over whole areas of the picture, and there hides a costly
 * operand: the {@code m} of {@code m * costly} or of {@code mix(a, costly, m)}.
 *
 * @param operand the position of the costly operand
 * @param hidesAt the weight at which that operand does not matter
 */
record Mask(int operand, Value weight, int hidesAt) {
  /** How many operations deep to look for the step or clamp that makes a weight exactly 0 or 1. */
  private static final int MAX_DEPTH = 6;

  /** The masks among a value's operands that each hide at least so much work. */
  static List<Mask> of(Value value, ExclusiveCost costs, Supplier<Ranges> ranges, int worth) {
    boolean blends = value.is(Op.MIX);
    if (!blends && !Idioms.isProduct(value)) {
      return List.of();
    }
    Value a = value.operand(0);
    Value b = value.operand(1);
    if (Math.max(costs.ofRead(a), costs.ofRead(b)) < worth) {
      return List.of();
    }
    Stream<Mask> masks =
        blends
            ? Stream.of(mask(0, value.operand(2), 1), mask(1, value.operand(2), 0))
            : Stream.of(mask(0, b, 0), mask(1, a, 0));
    return masks
        .filter(mask -> costs.ofRead(value.operand(mask.operand)) >= worth)
        .filter(mask -> mask.weight.type().equals(Type.FLOAT) && costs.varies(mask.weight))
        .filter(mask -> isFlatAt(mask.weight, mask.hidesAt, ranges, MAX_DEPTH))
        .sorted((x, y) -> Long.compare(y.saving(value, costs), x.saving(value, costs)))
        // One of two factors has to be computed.
        .limit(blends ? 2 : 1)
        .toList();
  }

  private static Mask mask(int operand, Value weight, int hidesAt) {
    return new Mask(operand, Idioms.unsplat(weight), hidesAt);
  }

  private long saving(Value value, ExclusiveCost costs) {
    return costs.ofRead(value.operand(operand));
  }

  /**
   * Whether a value is likely to be exactly 0, or 1, over a whole area. Only speed depends on it.
   */
  private static boolean isFlatAt(Value value, int level, Supplier<Ranges> ranges, int depth) {
    if (depth == 0) {
      return false;
    } else if (value.expr() instanceof Expr.Result(Value tuple, int slot)) {
      return tuple.expr() instanceof Expr.Call call
          && isFlatAt(call.function().results().get(slot), level, ranges, depth - 1);
    }
    if (!(value.expr() instanceof Expr.Apply(Op op, List<Value> operands))) {
      return false;
    }
    return switch (op) {
      case SMOOTHSTEP -> {
        boolean falls =
            ranges.get().range(operands.get(0)).low() > ranges.get().range(operands.get(1)).high();
        yield falls == (level == 0) || isOftenLow(operands.getLast(), ranges.get());
      }
      case STEP -> level == 1 || isOftenLow(operands.getLast(), ranges.get());
      case TO_FLOAT -> operands.getFirst().type().scalar() == Scalar.BOOL;
      case CLAMP, MIN, MAX, SELECT -> operands.stream().anyMatch(operand -> operand.isAll(level));
      case SUB ->
          operands.getFirst().isAll(1)
              && isFlatAt(operands.getLast(), 1 - level, ranges, depth - 1);
      case MUL ->
          level == 0
              ? operands.stream().anyMatch(factor -> isFlatAt(factor, 0, ranges, depth - 1))
              : operands.stream().allMatch(factor -> isFlatAt(factor, 1, ranges, depth - 1));
      default -> false;
    };
  }

  /**
   * Whether a value is likely to be below an edge over much of the picture. A distance, which is
   * bounded only below, is not: it is small only near a line or a shape.
   */
  private static boolean isOftenLow(Value value, Ranges ranges) {
    Interval range = ranges.range(value);
    return Double.isInfinite(range.low()) || Double.isFinite(range.high());
  }
}

package dev.cloudloom.compiler.pass.simplify;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds constants, applies {@link AlgebraicIdentities}, and drops whatever range analysis shows to
 * have no effect: the guards on primitives, the clamps on inputs, and the sides of choices that are
 * never taken.
 *
 * <pre>{@code
 * before: sqrt(max(fract(x), 0)) * (2 - 1)
 * after:  sqrt(fract(x))
 * }</pre>
 */
public final class Simplify extends Rewriter {
  public static final Pass<List<Value>> PASS = Pass.optimisation("simplify", Simplify::apply);

  private final AlgebraicIdentities identities = new AlgebraicIdentities(ir);
  private final Ranges ranges;

  private Simplify(Ranges ranges) {
    this.ranges = ranges;
  }

  public static List<Value> apply(List<Value> roots) {
    return new Simplify(Ranges.of(roots)).run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Loop loop) {
      int most = (int) Math.max(0, ranges.range(loop.count()).high());
      if (!loop.collected().isEmpty()) {
        return super.rewrite(old);
      }
      return most == 0
          ? ir.tuple(get(loop.initial()))
          : ir.loop(copy(loop).withLimit(Math.min(most, loop.limit())));
    }
    if (old.type() instanceof Type.Vector && ranges.range(old).isPoint()) {
      return ir.constant(old.type(), ranges.range(old).low());
    }
    if (old.expr() instanceof Expr.Apply(Op op, List<Value> operands)) {
      Value simpler = byRange(op, operands);
      return simpler != null ? simpler : identities.apply(op, get(operands));
    }
    return super.rewrite(old);
  }

  private @Nullable Value byRange(Op op, List<Value> operands) {
    Value a = operands.getFirst();
    Value z = operands.getLast();
    return switch (op) {
      case MIN -> atMost(a, z) ? get(a) : atMost(z, a) ? get(z) : null;
      case MAX -> atMost(z, a) ? get(a) : atMost(a, z) ? get(z) : null;
      case CLAMP -> clamp(a, operands.get(1), z);
      case ABS -> ranges.range(a).low() >= 0 ? get(a) : null;
      case AND -> keepsEveryBit(ranges.range(z), ranges.range(a)) ? get(a) : null;
      case REM -> ranges.range(a).low() >= 0 && below(a, z) ? get(a) : null;
      default -> null;
    };
  }

  private @Nullable Value clamp(Value x, Value low, Value high) {
    if (atMost(low, x)) {
      return atMost(x, high) ? get(x) : identities.apply(Op.MIN, get(x), get(high));
    }
    return atMost(x, high) && atMost(low, high) ? identities.apply(Op.MAX, get(x), get(low)) : null;
  }

  private static boolean keepsEveryBit(Interval mask, Interval value) {
    return mask.isPoint()
        && Long.bitCount((long) mask.low() + 1) == 1
        && new Interval(0, mask.low()).contains(value);
  }

  private boolean atMost(Value a, Value b) {
    return ranges.range(a).high() <= ranges.range(b).low();
  }

  private boolean below(Value a, Value b) {
    return ranges.range(a).high() < ranges.range(b).low();
  }
}

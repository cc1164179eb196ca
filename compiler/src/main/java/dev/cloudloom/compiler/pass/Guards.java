package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.analysis.Demand;
import dev.cloudloom.compiler.analysis.Demand.Need;
import dev.cloudloom.compiler.analysis.Effort;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schedule skips work only on one side of a choice. In {@code near && trace().hit} there is none,
 * and in {@code near && hit ? shade : sky} the condition hides it. This pass puts a costly call or
 * loop behind a choice of its own wherever its {@link Demand} shows such a condition.
 */
final class Guards extends Rewriter {
  /** The least work that is worth a test to skip it: about two noises. */
  private static final int WORTH_A_BRANCH = 160;

  private final Effort effort = new Effort();
  private final Rates rates;
  private final List<Value> roots;
  private Demand demand;
  private @Nullable Ranges ranges;

  private Guards(List<Value> roots) {
    this.roots = roots;
    rates = Rates.of(roots);
    demand = new Demand(roots, this::isCostly);
  }

  static List<Value> apply(List<Value> roots) {
    if (!Walk.finds(roots, Demand::isShortCircuit)) {
      return roots;
    }
    Guards pass = new Guards(roots);
    List<Value> guarded = pass.run(roots);
    return pass.ranges != null ? guarded : roots;
  }

  /** A guard on what is hoisted would only bring its readers back to the pixel. */
  private boolean isCostly(Value tuple) {
    double turn = tuple.expr() instanceof Expr.Loop loop ? effort.ofTurn(loop) : 0;
    return rates.rate(tuple) == Rate.PIXEL && turn + effort.of(tuple) >= WORTH_A_BRANCH;
  }

  @Override
  protected Function rewrite(Function old) {
    Demand outer = demand;
    demand = new Demand(old.results(), this::isCostly);
    Function fresh = super.rewrite(old);
    demand = outer;
    return fresh;
  }

  @Override
  protected Value rewrite(Value old) {
    Value fresh = super.rewrite(old);
    if (old.expr() instanceof Expr.Result(Value tuple, _)) {
      for (Need need : demand.unseen(tuple).reversed()) {
        Value condition = run(List.of(need.condition())).getFirst();
        Value unread = standIn(old);
        fresh =
            need.truth()
                ? ir.apply(Op.SELECT, condition, fresh, unread)
                : ir.apply(Op.SELECT, condition, unread, fresh);
      }
    }
    return fresh;
  }

  /** Within the value's range, since its readers may still run, and a loop's bound rests on it. */
  private Value standIn(Value old) {
    if (ranges == null) {
      ranges = Ranges.of(roots);
    }
    Interval range = ranges.range(old);
    return ir.constant(old.type(), Math.min(Math.max(range.low(), 0), range.high()));
  }
}

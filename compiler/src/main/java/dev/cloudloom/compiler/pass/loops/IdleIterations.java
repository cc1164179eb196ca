package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.analysis.Schedule;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.simplify.AlgebraicIdentities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The iterations of a loop that have little to do, such as a march's steps through clear air, which
 * {@link SplitDivergentLoop} passes over in an inner loop.
 *
 * @param stop holds in an iteration that has much to do, or is the last
 * @param moving the carried values that an idle iteration changes, each with its next value
 * @param liveOuts the costly values in {@code stop} that the rest of an iteration reads too
 * @param ratio how many idle iterations take as long as the work that they skip
 */
record IdleIterations(
    Expr.Loop loop, Value stop, Map<Value, Value> moving, List<Value> liveOuts, int ratio) {
  /**
   * A value that costs less is recomputed after the inner loop, which then carries fewer variables.
   */
  private static final int WORTH_KEEPING = 100;

  /** The most conditions to try, since judging each takes a pass over the whole body. */
  private static final int MOST_CONDITIONS = 8;

  static boolean isPossibleIn(Expr.Loop loop, CostModel cost) {
    return loop.leavesEarly()
        && loop.collected().isEmpty()
        && cost.timeOfIteration(loop) >= Tuning.LLVMPIPE.worthAnInnerLoop();
  }

  static @Nullable IdleIterations of(Expr.Loop loop, Builder ir, CostModel cost) {
    Set<Value> body = new HashSet<>(Walk.inside(loop.scope(), loop.body()));
    // A derivative needs neighbouring pixels in the same iteration, which an inner loop would
    // break.
    if (body.stream().anyMatch(Quads::isDerivative)) {
      return null;
    }
    KnownConditions goingOn = KnownConditions.unless(loop.until());
    double whole = cost.timeInside(loop.scope(), loop.body());
    for (Value condition : mainConditions(loop, body)) {
      if (!body.contains(condition) || goingOn.decide(condition)) {
        continue;
      }
      DeferredWork rest = DeferredWork.of(loop.body(), body, worthKeeping(condition, loop, cost));
      for (boolean costly : List.of(true, false)) {
        List<Value> idle = new Assuming(ir).body(loop, condition, !costly);
        Value stop =
            ir.apply(Op.OR, costly ? condition : ir.apply(Op.NOT, condition), idle.getLast());
        Map<Value, Value> moving = moving(loop, idle, KnownConditions.unless(stop));
        List<Value> idleIteration = new ArrayList<>(moving.values());
        idleIteration.add(stop);
        double each = cost.timeInside(loop.scope(), idleIteration);
        int ratio = (int) ((whole - each) / each);
        // Idle iterations must change the condition, or the inner loop would only repeat the same
        // test.
        boolean advances =
            Walk.inside(loop.scope(), List.of(condition)).stream().anyMatch(moving::containsKey);
        if (advances
            && ratio >= Tuning.LLVMPIPE.idleSpeedup()
            && rest.hasCheapReads()
            && !idle.getLast().isAll(1)) {
          return new IdleIterations(loop, stop, moving, rest.reads(), ratio);
        }
      }
    }
    return null;
  }

  /** The conditions of the first few branches in the body that have much work on one side. */
  private static List<Value> mainConditions(Expr.Loop loop, Set<Value> body) {
    // Half, since a schedule prices only one iteration of each inner loop.
    return Schedule.of(
            loop.body(), value -> !body.contains(value), Tuning.LLVMPIPE.worthAnInnerLoop() / 2)
        .stream()
        .filter(Step.Branch.class::isInstance)
        .map(branch -> ((Step.Branch) branch).condition())
        .limit(MOST_CONDITIONS)
        .toList();
  }

  private static Map<Value, Value> moving(
      Expr.Loop loop, List<Value> idle, KnownConditions goingOn) {
    Map<Value, Value> moving = new LinkedHashMap<>();
    for (Value carried : loop.carried()) {
      Value next = goingOn.chosen(idle.get(loop.carried().indexOf(carried)));
      if (!next.equals(carried)) {
        moving.put(carried, next);
      }
    }
    return moving;
  }

  /** The values that a condition depends on and that are too costly to recompute. */
  private static Set<Value> worthKeeping(Value condition, Expr.Loop loop, CostModel cost) {
    Map<Value, Double> totals =
        new HashMap<>(cost.withOperands(Walk.inside(loop.scope(), condition.operands()), Set.of()));
    totals.values().removeIf(total -> total < WORTH_KEEPING);
    return totals.keySet();
  }

  /** Copies a loop's body within its builder, less whatever the value of a condition rules out. */
  private static final class Assuming extends Rewriter {
    private final AlgebraicIdentities identities = new AlgebraicIdentities(ir);

    Assuming(Builder ir) {
      super(ir);
    }

    List<Value> body(Expr.Loop loop, Value condition, boolean truth) {
      Map<Value, Value> given = new HashMap<>();
      Walk.border(loop.scope(), loop.body()).forEach(value -> given.put(value, value));
      loop.scope().variables().forEach(value -> given.put(value, value));
      Walk.inside(loop.scope(), List.of(condition)).forEach(value -> given.put(value, value));
      given.put(condition, ir.bool(truth));
      return instantiate(loop.body(), given);
    }

    @Override
    protected Value rewrite(Value old) {
      return old.expr() instanceof Expr.Apply(Op op, List<Value> operands)
          ? identities.apply(op, get(operands))
          : super.rewrite(old);
    }

    @Override
    protected Function rewrite(Function old) {
      return old;
    }
  }
}

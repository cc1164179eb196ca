package dev.cloudloom.compiler.pass.skip;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Condition;
import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Demand;
import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Schedule;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Skips a costly call or loop whose results are read only under some condition. The IR has no
 * branches: a {@link Schedule} makes them, but only for work that lies on one side of one {@code
 * ?:}. It misses the right side of an {@code &&}, and results that are read under several choices.
 * This pass wraps such work in a {@code ?:} of its own:
 *
 * <pre>{@code
 * before: lit = near && trace(ray).hit
 * after:  lit = near && (near ? trace(ray).hit : false)
 * }</pre>
 */
public final class GuardCostlyWork extends Rewriter {
  public static final Pass<List<Value>> IN_SHADER =
      Pass.optimisation("guard-costly-work", GuardCostlyWork::inShader);

  public static final Pass<List<Value>> IN_KERNEL =
      Pass.optimisation("guard-costly-work", GuardCostlyWork::inKernel);

  private final Map<List<Value>, Demand> demands;
  private final Ranges ranges;
  private Demand demand;

  private GuardCostlyWork(List<Value> roots, Map<List<Value>, Demand> demands) {
    this.demands = demands;
    ranges = Ranges.of(roots);
    demand = requireNonNull(demands.get(roots));
  }

  private static List<Value> inShader(List<Value> roots) {
    return apply(roots, _ -> true);
  }

  /**
   * A kernel branches by gathering the pixels that go on into full vectors. That would separate
   * pixels which share a row's or a column's work, so an outermost call or loop gets a guard only
   * if pixels leave it at different times anyway.
   */
  private static List<Value> inKernel(List<Value> roots) {
    return apply(
        roots,
        tuple -> !tuple.isClosed() || (tuple.expr() instanceof Expr.Loop loop && marches(loop)));
  }

  private static boolean marches(Expr.Loop loop) {
    return loop.leavesEarly()
        || Walk.inside(loop.scope(), loop.body()).stream()
            .anyMatch(value -> value.expr() instanceof Expr.Loop inner && inner.leavesEarly());
  }

  private static List<Value> apply(List<Value> roots, Predicate<Value> chosen) {
    if (!Walk.finds(roots, Idioms::isShortCircuit)) {
      return roots;
    }
    Rates rates = Rates.of(roots);
    CostModel cost = new CostModel();
    // A per-pixel guard on hoisted work would turn its readers into per-pixel work.
    Predicate<Value> worthIt =
        tuple -> rates.rate(tuple) == Rate.PIXEL && isCostly(tuple, cost) && chosen.test(tuple);
    Map<List<Value>, Demand> demands = new HashMap<>();
    demands.put(roots, missedIn(roots, worthIt));
    for (Function function : Walk.functions(roots)) {
      demands.put(function.results(), missedIn(function.results(), worthIt));
    }
    return demands.values().stream().anyMatch(Demand::hasTakenAny)
        ? new GuardCostlyWork(roots, demands).run(roots)
        : roots;
  }

  private static boolean isCostly(Value tuple, CostModel cost) {
    double firstIteration = tuple.expr() instanceof Expr.Loop loop ? cost.timeOfIteration(loop) : 0;
    return firstIteration + cost.time(tuple) >= Tuning.LLVMPIPE.worthABranch();
  }

  private static Demand missedIn(List<Value> body, Predicate<Value> worthIt) {
    Map<Value, List<Condition>> met = new HashMap<>();
    return new Demand(
        body,
        (tuple, need) -> {
          if (!worthIt.test(tuple)) {
            return false;
          } else if (met.isEmpty()) {
            note(Schedule.of(body, _ -> false, 1), List.of(), met);
          }
          return !met.getOrDefault(tuple, List.of()).contains(need);
        });
  }

  /** Records, for each value, the conditions that the branches around it already ensure. */
  private static void note(
      List<Step> steps, List<Condition> around, Map<Value, List<Condition>> met) {
    for (Step step : steps) {
      switch (step) {
        case Step.Compute(Value value) -> met.put(value, around);
        case Step.Repeat(Value loop, List<Step> body) -> {
          met.put(loop, around);
          note(body, around, met);
        }
        case Step.Branch branch -> {
          for (boolean truth : List.of(true, false)) {
            List<Condition> within = new ArrayList<>(around);
            within.addAll(new Condition(branch.condition(), truth).parts());
            note(truth ? branch.whenTrue() : branch.whenFalse(), within, met);
          }
        }
      }
    }
  }

  @Override
  protected Function rewrite(Function old) {
    Demand outer = demand;
    demand = requireNonNull(demands.get(old.results()));
    Function fresh = super.rewrite(old);
    demand = outer;
    return fresh;
  }

  @Override
  protected Value rewrite(Value old) {
    Value fresh = super.rewrite(old);
    if (!(old.expr() instanceof Expr.Result(Value tuple, _))) {
      return fresh;
    }
    return demand.taken(tuple).stream()
        .map(this::test)
        .reduce((a, b) -> ir.apply(Op.AND, a, b))
        .map(needed -> ir.apply(Op.SELECT, needed, fresh, standIn(old)))
        .orElse(fresh);
  }

  private Value test(Condition need) {
    Value condition = run(List.of(need.test())).getFirst();
    return need.truth() ? condition : ir.apply(Op.NOT, condition);
  }

  /**
   * The result when the work is skipped. It lies in the value's range, because its readers may
   * still run, and a loop's limit may rest on that range.
   */
  private Value standIn(Value old) {
    Interval range = ranges.range(old);
    return ir.constant(old.type(), Math.min(Math.max(range.low(), 0), range.high()));
  }
}

package dev.cloudloom.compiler.pass.simplify;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Removes the carried values, parameters and function results that no root depends on. Other dead
 * code is unreachable and needs no removing, but these stay reachable through their loop or call.
 *
 * <pre>{@code
 * before: (repeat i in 8 carry (sum = 0, peak = 0) { next sum = ...  next peak = ... }).sum
 * after:  (repeat i in 8 carry (sum = 0) { next sum = ... }).sum
 * }</pre>
 */
public final class RemoveDeadVariables extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("remove-dead-variables", RemoveDeadVariables::apply);

  private final LiveValues liveness;
  private final Map<Scope, List<Boolean>> live = new HashMap<>();

  private RemoveDeadVariables(Builder ir, LiveValues liveness) {
    super(ir);
    this.liveness = liveness;
  }

  public static List<Value> apply(List<Value> roots) {
    LiveValues liveness = new LiveValues(roots);
    return liveness.isComplete()
        ? roots
        : new RemoveDeadVariables(new Builder(), liveness).run(roots);
  }

  /** As {@link #instantiate}, for roots of which much may be dead and not worth a copy. */
  public static List<Value> copyInto(
      Builder ir, List<Value> roots, Map<Value, Value> replacements) {
    return new RemoveDeadVariables(ir, new LiveValues(roots)).instantiate(roots, replacements);
  }

  @Override
  protected void declare(Value old, Scope fresh) {
    if (liveness.needs(old)) {
      super.declare(old, fresh);
    }
  }

  @Override
  protected Function rewrite(Function old) {
    List<Value> results = keep(old.results(), liveness.results(old));
    return ir.function(old.name(), old.doc(), scope(old.scope()), run(results));
  }

  @Override
  protected Value rewrite(Value old) {
    if (!liveness.needs(old)) {
      // Only dead values read this, so any stand-in will do.
      return ir.bool(false);
    }
    return switch (old.expr()) {
      case Expr.Variable(Scope scope, int slot) ->
          scope(scope).variables().get(rank(live(scope), slot));
      case Expr.Result(Value tuple, int slot) -> ir.result(get(tuple), rank(results(tuple), slot));
      case Expr.Call(Function function, List<Value> arguments) ->
          ir.call(function(function), get(keep(arguments, live(function.scope()))));
      case Expr.Loop loop -> {
        List<Boolean> carried = carried(loop);
        yield ir.loop(
            new Expr.Loop(
                scope(loop.scope()),
                get(loop.count()),
                loop.limit(),
                get(keep(loop.initial(), carried)),
                get(keep(loop.next(), carried)),
                get(loop.until()),
                get(loop.collected())));
      }
      default -> super.rewrite(old);
    };
  }

  private List<Boolean> results(Value tuple) {
    if (!(tuple.expr() instanceof Expr.Loop loop)) {
      return liveness.results(((Expr.Call) tuple.expr()).function());
    }
    List<Boolean> results = new ArrayList<>(carried(loop));
    results.addAll(Collections.nCopies(loop.collected().size(), true));
    return results;
  }

  private List<Boolean> carried(Expr.Loop loop) {
    return live(loop.scope()).subList(1, loop.scope().variables().size());
  }

  private List<Boolean> live(Scope scope) {
    return live.computeIfAbsent(
        scope, _ -> scope.variables().stream().map(liveness::needs).toList());
  }

  /** A slot's new index, once the dead slots before it are removed. */
  private static int rank(List<Boolean> live, int slot) {
    return Collections.frequency(live.subList(0, slot), true);
  }

  private static List<Value> keep(List<Value> values, List<Boolean> live) {
    List<Value> kept = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      if (live.get(i)) {
        kept.add(values.get(i));
      }
    }
    return kept;
  }
}

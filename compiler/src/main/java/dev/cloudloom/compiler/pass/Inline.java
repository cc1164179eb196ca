package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.analysis.Cost;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.grammar.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Replaces calls with their functions' bodies. */
public final class Inline extends Rewriter {
  /** The most values that a graph may come to with every node opened up. */
  public static final int MAX_VALUES = 1_000_000;

  /** A function of so few operations says less by its name than by its body. */
  private static final int FEW_OPERATIONS = 5;

  private final Predicate<Function> chosen;

  /** By old function and new arguments, so that a field sampled twice at one place opens once. */
  private final Map<Expr.Call, Value> opened = new HashMap<>();

  private int rewritten;

  private Inline(Predicate<Function> chosen) {
    this.chosen = chosen;
  }

  /** Leaves no calls. */
  static List<Value> all(List<Value> roots) {
    return only(roots, _ -> true);
  }

  static List<Value> only(List<Value> roots, Predicate<Function> chosen) {
    return Walk.functions(roots).stream().anyMatch(chosen) ? new Inline(chosen).run(roots) : roots;
  }

  /** Keeps only the functions that a person would have written. */
  static List<Value> small(List<Value> roots) {
    Cost cost = new Cost();
    Map<Function, Integer> small = new HashMap<>();
    for (Function function : Walk.functions(roots)) {
      int operations = 0;
      int keptCalls = 0;
      for (Value value : Walk.inside(function.scope(), function.results())) {
        if (value.expr() instanceof Expr.Call call) {
          operations += small.getOrDefault(call.function(), 0);
          keptCalls += small.containsKey(call.function()) ? 0 : 1;
        } else if (value.expr() instanceof Expr.Loop) {
          operations += FEW_OPERATIONS + 1;
        } else if (cost.of(value) > 0) {
          operations++;
        }
      }
      // A call that stays counts as all that is allowed, so only a mere wrapper of one is small.
      operations += keptCalls * FEW_OPERATIONS;
      if (operations <= FEW_OPERATIONS) {
        small.put(function, operations);
      }
    }
    return only(roots, small::containsKey);
  }

  /**
   * Opens each function whose one call mixes per-pixel arguments with ones that only change from
   * turn to turn of a loop, so that {@link Tabulate} can tell the two kinds of work apart.
   */
  static List<Value> hidingTables(List<Value> roots) {
    Rates rates = Rates.of(roots);
    Map<Function, Boolean> mixed = new HashMap<>();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        boolean mixes =
            !rates.rate(value).isUniform()
                && arguments.stream().anyMatch(a -> !a.isClosed() && rates.rate(a).isUniform());
        mixed.merge(function, mixes, (_, _) -> false);
      }
    }
    return only(roots, function -> mixed.getOrDefault(function, false));
  }

  @Override
  protected Value rewrite(Value old) {
    if (++rewritten > MAX_VALUES) {
      throw new InputException(
          "with every node opened up, this graph has more than "
              + MAX_VALUES
              + " operations; sample its fields fewer times, or in a `repeat`");
    }
    if (!(old.expr() instanceof Expr.Call(Function function, List<Value> arguments))
        || !chosen.test(function)) {
      return super.rewrite(old);
    }
    Expr.Call call = new Expr.Call(function, get(arguments));
    Value results = opened.get(call);
    if (results == null) {
      results =
          ir.tuple(instantiate(function.results(), pair(function.parameters(), call.operands())));
      opened.put(call, results);
    }
    return results;
  }
}

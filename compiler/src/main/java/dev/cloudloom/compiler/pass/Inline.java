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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Replaces calls with their functions' bodies. */
public final class Inline extends Rewriter {
  /** The most values that a graph may come to with every node opened up. */
  public static final int MAX_VALUES = 1_000_000;

  /** A function of so few operations says less by its name than by its body. */
  private static final int FEW_OPERATIONS = 5;

  private final Predicate<Function> chosen;

  private Inline(Predicate<Function> chosen) {
    this.chosen = chosen;
  }

  /** Leaves no calls. */
  static List<Value> all(List<Value> roots) {
    return only(roots, _ -> true);
  }

  static List<Value> only(List<Value> roots, Predicate<Function> chosen) {
    Map<Function, Long> sizes = new HashMap<>();
    for (Function function : Walk.functions(roots)) {
      if (chosen.test(function)) {
        sizes.put(function, size(Walk.values(function.results()), _ -> true, sizes));
      }
    }
    if (size(Walk.values(roots), _ -> true, sizes) > MAX_VALUES) {
      throw new InputException(
          "with every node opened up, this graph has more than "
              + MAX_VALUES
              + " operations; sample its fields fewer times, or in a `repeat`");
    }
    return sizes.isEmpty() ? roots : new Inline(chosen).run(roots);
  }

  /** Keeps only the functions that a person would have written. */
  static List<Value> small(List<Value> roots) {
    Cost cost = new Cost();
    Map<Function, Long> sizes = new HashMap<>();
    Set<Function> small = new HashSet<>();
    for (Function function : Walk.functions(roots)) {
      List<Value> body = Walk.inside(function.scope(), function.results());
      sizes.put(function, size(body, value -> cost.of(value) > 0, sizes));
      boolean loops = body.stream().anyMatch(value -> value.expr() instanceof Expr.Loop);
      List<Function> callees = callees(body);
      // A mere wrapper costs one call wherever it is inlined, however large the callee.
      long own = size(body, value -> cost.of(value) > 0, Map.of());
      boolean wrapper = callees.size() == 1 && own <= 1;
      if (!loops && (wrapper || sizes.getOrDefault(function, 0L) <= FEW_OPERATIONS)) {
        small.add(function);
      }
    }
    return only(roots, small::contains);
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

  private static List<Function> callees(List<Value> body) {
    return body.stream()
        .filter(value -> value.expr() instanceof Expr.Call)
        .map(value -> ((Expr.Call) value.expr()).function())
        .toList();
  }

  /** How many of the values count, with each call counted as its function's size, if known. */
  private static long size(List<Value> body, Predicate<Value> counts, Map<Function, Long> sizes) {
    long size = 0;
    for (Value value : body) {
      if (value.expr() instanceof Expr.Call call) {
        size += sizes.getOrDefault(call.function(), 1L);
      } else if (!value.isLeaf() && counts.test(value)) {
        size++;
      }
    }
    return Math.min(size, MAX_VALUES + 1L);
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Call(Function function, List<Value> arguments)
        && chosen.test(function)) {
      return ir.tuple(instantiate(function.results(), pair(function.parameters(), get(arguments))));
    }
    return super.rewrite(old);
  }
}

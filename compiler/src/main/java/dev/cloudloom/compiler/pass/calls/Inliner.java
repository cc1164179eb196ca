package dev.cloudloom.compiler.pass.calls;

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

/**
 * Inlines the calls of chosen functions. This is only the mechanism: {@link InlineCalls}, and each
 * other pass that needs to see inside a function, decides what to inline.
 */
public final class Inliner extends Rewriter {
  /** The most values that a graph may come to with every call inlined. */
  private static final int MAX_VALUES = 750_000;

  private final Predicate<Function> chosen;

  /**
   * The results of each inlined call, so that a field sampled twice at one place is inlined once.
   */
  private final Map<Expr.Call, Value> inlined = new HashMap<>();

  private int rewritten;

  private Inliner(Predicate<Function> chosen) {
    this.chosen = chosen;
  }

  /** Returns the same roots if they call no chosen function. */
  public static List<Value> inline(List<Value> roots, Predicate<Function> chosen) {
    return Walk.functions(roots).stream().anyMatch(chosen) ? new Inliner(chosen).run(roots) : roots;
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
    Value results = inlined.get(call);
    if (results == null) {
      results =
          ir.tuple(instantiate(function.results(), pair(function.parameters(), call.operands())));
      inlined.put(call, results);
    }
    return results;
  }
}

package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves an argument into its function when every call passes the same per-frame value. Constants
 * then fold there, and per-frame work inside it can be seen and hoisted. No function is copied.
 */
final class Specialise extends Rewriter {
  /** An argument moves one call deeper each round. Stopping early only leaves it an argument. */
  private static final int ROUNDS = 8;

  private final Map<Value, Value> agreed;

  private Specialise(Map<Value, Value> agreed) {
    this.agreed = agreed;
  }

  static List<Value> apply(List<Value> roots) {
    for (int round = 0; round < ROUNDS; round++) {
      Map<Value, Value> agreed = agreedArguments(roots);
      if (agreed.isEmpty()) {
        break;
      }
      roots = Prune.apply(new Specialise(agreed).run(roots));
    }
    return roots;
  }

  private static Map<Value, Value> agreedArguments(List<Value> roots) {
    Rates rates = Rates.of(roots);
    Map<Value, Value> agreed = new HashMap<>();
    Set<Value> disputed = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        pair(function.parameters(), arguments)
            .forEach(
                (parameter, argument) -> {
                  Value earlier = agreed.put(parameter, argument);
                  if (!rates.isPerFrame(argument)
                      || (earlier != null && !earlier.equals(argument))) {
                    disputed.add(parameter);
                  }
                });
      }
    }
    agreed.keySet().removeAll(disputed);
    return agreed;
  }

  @Override
  protected Value rewrite(Value old) {
    Value argument = agreed.get(old);
    return argument == null ? super.rewrite(old) : run(List.of(argument)).getFirst();
  }
}

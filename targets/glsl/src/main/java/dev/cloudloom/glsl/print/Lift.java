package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves work out of functions: each value becomes a parameter, which the callers compute. */
final class Lift extends Rewriter {
  private final Map<Function, List<Value>> extras;
  private final Map<Function, List<Value>> received;

  /**
   * Lifts the extras.
   *
   * @param received closed values that a function goes on reading, from varyings
   */
  Lift(Map<Function, List<Value>> extras, Map<Function, List<Value>> received) {
    this.extras = extras;
    this.received = received;
  }

  /**
   * Has main functions compute these closed values once, where functions would at every call. Those
   * in a varying are left to be read from there, except by what the vertex stage calls too.
   */
  static Lift toMain(List<Value> roots, Set<Value> costly, List<Value> inVaryings) {
    Lift lift = new Lift(new HashMap<>(), new HashMap<>());
    Set<Function> early = Set.copyOf(Walk.functions(inVaryings));
    for (Function function : Walk.functions(roots)) {
      Set<Value> reached = new LinkedHashSet<>(function.results());
      for (Value value : Walk.values(function.results(), v -> !costly.contains(v))) {
        reached.addAll(value.operands());
        if (value.expr() instanceof Expr.Call call) {
          reached.addAll(lift.extras(call.function()));
        }
      }
      reached.retainAll(costly);
      List<Value> kept =
          early.contains(function)
              ? List.of()
              : inVaryings.stream().filter(reached::contains).toList();
      kept.forEach(reached::remove);
      lift.received.put(function, kept);
      lift.extras.put(function, List.copyOf(reached));
    }
    return lift;
  }

  /** Whether no function has anything to give up. */
  boolean isIdle() {
    return extras.values().stream().allMatch(List::isEmpty);
  }

  private List<Value> extras(Function function) {
    return extras.getOrDefault(function, List.of());
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Call(Function function, List<Value> operands)) {
      List<Value> arguments = new ArrayList<>(get(operands));
      Map<Value, Value> bound = pair(function.parameters(), arguments);
      for (Value extra : extras(function)) {
        arguments.addAll(
            extra.isClosed() ? run(List.of(extra)) : instantiate(List.of(extra), bound));
      }
      return ir.call(function(function), arguments);
    }
    return super.rewrite(old);
  }

  @Override
  protected Function rewrite(Function old) {
    Scope scope = scope(old.scope());
    Map<Value, Value> variables = pair(old.parameters(), scope.variables());
    // Rewritten apart from the body, so that they stay the very values that the varyings hold.
    List<Value> kept = received.getOrDefault(old, List.of());
    variables.putAll(pair(kept, run(kept)));
    for (Value extra : extras(old)) {
      variables.put(extra, ir.variable(scope, Hints.of(extra), extra.type()));
    }
    return ir.function(old.name(), old.doc(), scope, instantiate(old.results(), variables));
  }
}

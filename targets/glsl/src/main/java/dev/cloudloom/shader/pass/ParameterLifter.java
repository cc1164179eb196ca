package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.shader.NameHints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves values out of functions: each becomes a further parameter, which the callers compute. The
 * passes that hoist work choose the values, and share this rewriting.
 *
 * <pre>
 * f(x) = x * exp(k)           f(x, e) = x * e
 * f(a) + f(b)           →     f(a, exp(k)) + f(b, exp(k))
 * </pre>
 */
final class ParameterLifter extends Rewriter {
  private final Map<Function, List<Value>> extras;
  private final Map<Function, List<Value>> received;

  /**
   * Prepares the rewriting.
   *
   * @param extras for each function, the values in its body that become further parameters
   * @param received closed values that a function goes on reading, from varyings
   */
  ParameterLifter(Map<Function, List<Value>> extras, Map<Function, List<Value>> received) {
    this.extras = extras;
    this.received = received;
  }

  /**
   * Has main functions compute these closed values once, where functions would at every call. Those
   * in a varying are left to be read from there, except by what the vertex stage calls too.
   */
  static ParameterLifter toMainFunctions(
      List<Value> roots, Set<Value> costly, List<Value> inVaryings) {
    ParameterLifter lifter = new ParameterLifter(new HashMap<>(), new HashMap<>());
    Set<Function> inVertexStage = Set.copyOf(Walk.functions(inVaryings));
    for (Function function : Walk.functions(roots)) {
      Set<Value> reached = new LinkedHashSet<>(function.results());
      for (Value value : Walk.values(function.results(), v -> !costly.contains(v))) {
        reached.addAll(value.operands());
        if (value.expr() instanceof Expr.Call call) {
          reached.addAll(lifter.extras(call.function()));
        }
      }
      reached.retainAll(costly);
      List<Value> kept =
          inVertexStage.contains(function)
              ? List.of()
              : inVaryings.stream().filter(reached::contains).toList();
      kept.forEach(reached::remove);
      lifter.received.put(function, kept);
      lifter.extras.put(function, List.copyOf(reached));
    }
    return lifter;
  }

  /** Whether there is no value to lift out of any function. */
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
      variables.put(extra, ir.variable(scope, NameHints.of(extra), extra.type()));
    }
    return ir.function(old.name(), old.doc(), scope, instantiate(old.results(), variables));
  }
}

package dev.cloudloom.glsl.print;

import static java.util.Objects.requireNonNull;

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

/**
 * A function would work out its per-frame values at every call. This makes the costly ones its
 * parameters, so that a main function computes them once. Those in a varying are left to be read
 * from there, except by a function that the vertex stage calls too.
 */
final class Lift extends Rewriter {
  private final Map<Function, List<Value>> extras = new HashMap<>();
  private final Map<Function, List<Value>> received = new HashMap<>();

  Lift(List<Value> roots, Set<Value> costly, List<Value> inVaryings) {
    Set<Function> early = Set.copyOf(Walk.functions(inVaryings));
    for (Function function : Walk.functions(roots)) {
      Set<Value> needs = new LinkedHashSet<>();
      List<Value> reached = new ArrayList<>(function.results());
      for (Value value : Walk.values(function.results(), v -> !costly.contains(v))) {
        reached.addAll(value.operands());
        if (value.expr() instanceof Expr.Call call) {
          reached.addAll(extras(call.function()));
        }
      }
      reached.stream().filter(costly::contains).forEach(needs::add);
      List<Value> kept =
          early.contains(function)
              ? List.of()
              : needs.stream().filter(inVaryings::contains).toList();
      kept.forEach(needs::remove);
      received.put(function, kept);
      extras.put(function, List.copyOf(needs));
    }
  }

  private List<Value> extras(Function function) {
    return requireNonNull(extras.get(function));
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Call(Function function, List<Value> operands)) {
      List<Value> arguments = new ArrayList<>(get(operands));
      arguments.addAll(run(extras(function)));
      return ir.call(function(function), arguments);
    }
    return super.rewrite(old);
  }

  @Override
  protected Function rewrite(Function old) {
    Scope scope = scope(old.scope());
    Map<Value, Value> variables = pair(old.parameters(), scope.variables());
    // Rewritten apart from the body, so that they stay the very values that the varyings hold.
    List<Value> kept = requireNonNull(received.get(old));
    variables.putAll(pair(kept, run(kept)));
    for (Value extra : extras(old)) {
      variables.put(extra, ir.variable(scope, Hints.of(extra), extra.type()));
    }
    return ir.function(old.name(), old.doc(), scope, instantiate(old.results(), variables));
  }
}

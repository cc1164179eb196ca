package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The values that no pixel changes, in functions too: there a parameter is invariant if it is so at
 * every call.
 */
final class Invariants {
  private final Rates rates;
  private final boolean inLoops;
  private final ValueSet invariant = new ValueSet();
  private final Set<Value> changingParameters = new HashSet<>();

  private Invariants(List<Value> roots, boolean inLoops) {
    this.inLoops = inLoops;
    rates = Rates.of(roots);
    mark(roots, new Scope());
    for (Function function : Walk.functions(roots).reversed()) {
      function.parameters().stream()
          .filter(p -> !changingParameters.contains(p))
          .forEach(invariant::add);
      mark(function.results(), function.scope());
    }
  }

  /** Those that could be computed once a frame. */
  static Invariants ofFrame(List<Value> roots) {
    return new Invariants(roots, false);
  }

  /** Also those whose work a caller could move out of its loop, or into a table. */
  static Invariants ofFrameOrLoop(List<Value> roots) {
    return new Invariants(roots, true);
  }

  boolean contains(Value value) {
    return invariant.contains(value);
  }

  /**
   * Finds the invariant values of a body whose callers have all been marked, and the parameters to
   * which its calls pass something that changes.
   */
  private void mark(List<Value> body, Scope own) {
    for (Value value : Walk.values(body)) {
      boolean follows = !value.isLeaf() && !(value.expr() instanceof Expr.Loop);
      if (rates.isPerFrame(value) || (follows && invariant.containsAll(value.operands()))) {
        invariant.add(value);
      }
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        Set<Scope> loops = new HashSet<>(value.freeScopes());
        loops.remove(own);
        for (int i = 0; i < arguments.size(); i++) {
          Value argument = arguments.get(i);
          if (!invariant.contains(argument) && !(inLoops && canLeave(argument, loops))) {
            changingParameters.add(function.parameters().get(i));
          }
        }
      }
    }
  }

  private boolean canLeave(Value argument, Set<Scope> loops) {
    return rates.rate(argument).isUniform() || !argument.freeScopes().containsAll(loops);
  }
}

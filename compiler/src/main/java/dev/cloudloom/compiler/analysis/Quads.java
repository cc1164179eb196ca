package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the four pixels of a 2×2 quad must compute together. */
public final class Quads {
  private Quads() {}

  public static boolean isDerivative(Value value) {
    return value.is(Op.DDX) || value.is(Op.DDY);
  }

  /**
   * The values that a whole quad must run in lockstep: derivatives, and the loops that contain
   * them.
   *
   * @param order values, each after its operands
   */
  public static Set<Value> inStep(List<Value> order) {
    Set<Value> found = new LinkedHashSet<>();
    Set<Scope> around = new HashSet<>();
    for (Value value : order) {
      if (isDerivative(value)
          || (value.expr() instanceof Expr.Loop loop && around.contains(loop.scope()))) {
        found.add(value);
        around.addAll(value.freeScopes());
      }
    }
    return found;
  }
}

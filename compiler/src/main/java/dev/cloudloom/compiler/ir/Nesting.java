package dev.cloudloom.compiler.ir;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a program's loops lie within each other. */
public final class Nesting {
  /** How many loops deep each scope is within its function, whose own is at 0. */
  private final Map<Scope, Integer> depths = new HashMap<>();

  /** For all the values of a program, in the order of {@link Walk#everything}. */
  public Nesting(List<Value> order) {
    for (Value value : order.reversed()) {
      if (value.expr() instanceof Expr.Loop loop) {
        depths.put(loop.scope(), value.isClosed() ? 1 : depth(innermost(value)) + 1);
      }
    }
  }

  /** The scope whose turns or calls change a value that is not closed. */
  public Scope innermost(Value value) {
    return Collections.max(value.freeScopes(), Comparator.comparingInt(this::depth));
  }

  private int depth(Scope scope) {
    return depths.getOrDefault(scope, 0);
  }
}

package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells an interpreter when a value that it has computed is out of date. Each value belongs to the
 * epoch of the fastest-changing thing that it reads, and stays valid until that epoch advances.
 */
public final class Epochs {
  /** A counter that advances with each new frame, pixel, loop iteration or call. */
  public static final class Epoch {
    private long now = 1;

    /** Never 0. */
    public long now() {
      return now;
    }

    public void advance() {
      now++;
    }
  }

  public final Epoch eachFrame = new Epoch();
  public final Epoch eachPixel = new Epoch();

  private final Map<Scope, Epoch> scopes = new HashMap<>();
  private final ValueSet perPixel = new ValueSet();

  /** How many loops deep each scope is within its function, whose own is at 0. */
  private final Map<Scope, Integer> depths = new HashMap<>();

  /** For all the values of a program, each after its operands. */
  public Epochs(List<Value> order) {
    for (Value value : order) {
      if ((value.expr() instanceof Expr.Input(Builtin builtin) && !builtin.rate().isUniform())
          || perPixel.containsAny(value.operands())) {
        perPixel.add(value);
      }
    }
    for (Value value : order.reversed()) {
      if (value.expr() instanceof Expr.Loop loop) {
        depths.put(loop.scope(), value.isClosed() ? 1 : depth(innermost(value)) + 1);
      }
    }
  }

  public Epoch of(Value value) {
    if (!value.isClosed()) {
      return of(innermost(value));
    }
    return perPixel.contains(value) ? eachPixel : eachFrame;
  }

  /** The one to advance at each iteration of a loop, or call of a function. */
  public Epoch of(Scope scope) {
    return scopes.computeIfAbsent(scope, _ -> new Epoch());
  }

  private Scope innermost(Value value) {
    return Collections.max(value.freeScopes(), Comparator.comparingInt(this::depth));
  }

  private int depth(Scope scope) {
    return depths.getOrDefault(scope, 0);
  }
}

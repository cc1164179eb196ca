package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How long work is likely to take: its {@link Cost}, but with each turn of a loop counted. */
public final class Effort {
  /** Limits are generous, so a loop is taken to make no more turns than this. */
  public static final int USUAL_TURNS = 8;

  private final Cost cost = new Cost();
  private final Map<Scope, Double> bodies = new HashMap<>();

  /** Of the work within a loop or function that these values need. */
  public double inside(Scope scope, List<Value> values) {
    double total = 0;
    for (Value value : Walk.inside(scope, values)) {
      total += of(value);
    }
    return total;
  }

  public double ofTurn(Expr.Loop loop) {
    return ofBody(loop.scope(), loop.body());
  }

  public double ofCall(Function function) {
    return ofBody(function.scope(), function.results());
  }

  /** Of one value, given its operands. Those of a loop include its body, and so one turn. */
  public double of(Value value) {
    return switch (value.expr()) {
      case Expr.Loop loop -> ofTurn(loop) * (Math.clamp(loop.limit(), 1, USUAL_TURNS) - 1);
      case Expr.Call call -> ofCall(call.function());
      default -> cost.of(value);
    };
  }

  private double ofBody(Scope scope, List<Value> body) {
    Double known = bodies.get(scope);
    if (known == null) {
      known = inside(scope, body);
      bodies.put(scope, known);
    }
    return known;
  }
}

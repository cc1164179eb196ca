package dev.cloudloom.compiler.pass.calls;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves an argument into its function when every call passes the same per-frame value. Constants
 * then fold there, and per-frame work inside it can be hoisted. No function is copied.
 *
 * <pre>{@code
 * before: function wave(x, speed) { return sin(x + time * speed) }    wave(a, 2) + wave(b, 2)
 * after:  function wave(x) { return sin(x + time * 2) }               wave(a) + wave(b)
 * }</pre>
 *
 * <p>The parameter is left unused, for dead-variable removal to delete.
 */
public final class SpecialiseFunctions extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("specialise-functions", SpecialiseFunctions::apply);

  /**
   * For each parameter to replace, the argument that every call passes. That may read parameters of
   * the caller which are replaced too.
   */
  private final Map<Value, Value> agreed = new HashMap<>();

  /** The parameters that are not replaced, and the values that depend on them or on the pixel. */
  private final ValueSet varying = new ValueSet();

  private SpecialiseFunctions() {}

  private static List<Value> apply(List<Value> roots) {
    SpecialiseFunctions pass = new SpecialiseFunctions();
    pass.recordCalls(Walk.values(roots), Set.of());
    // Callers first, so that all of a function's calls are recorded before those that it makes.
    for (Function function : Walk.functions(roots).reversed()) {
      pass.recordCalls(function.body(), Set.of(function.scope()));
    }
    return pass.agreed.isEmpty() ? roots : pass.run(roots);
  }

  private void recordCalls(List<Value> body, Set<Scope> own) {
    for (Value value : body) {
      if ((value.expr() instanceof Expr.Input(Builtin builtin) && !builtin.rate().isUniform())
          || Quads.isDerivative(value)
          || varying.containsAny(value.operands())) {
        varying.add(value);
      }
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        for (int i = 0; i < arguments.size(); i++) {
          recordArgument(function.parameters().get(i), arguments.get(i), own);
        }
      }
    }
  }

  private void recordArgument(Value parameter, Value argument, Set<Scope> own) {
    boolean movable = !varying.contains(argument) && own.containsAll(argument.freeScopes());
    Value source = agreed.getOrDefault(argument, argument);
    if (movable
        && !varying.contains(parameter)
        && agreed.getOrDefault(parameter, source).equals(source)) {
      agreed.put(parameter, source);
    } else {
      agreed.remove(parameter);
      varying.add(parameter);
    }
  }

  @Override
  protected Value rewrite(Value old) {
    Value argument = agreed.get(old);
    return argument == null ? super.rewrite(old) : run(List.of(argument)).getFirst();
  }
}

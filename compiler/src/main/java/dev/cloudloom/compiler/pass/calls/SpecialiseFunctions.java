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
 * then fold there, and per-frame work inside it can be seen and hoisted. No function is copied.
 */
public final class SpecialiseFunctions extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("specialise-functions", SpecialiseFunctions::apply);

  /**
   * For each parameter that goes, its argument, which may read the caller's own such parameters.
   */
  private final Map<Value, Value> agreed = new HashMap<>();

  /** Parameters that stay, and whatever reads one of them or the pixel. */
  private final ValueSet varying = new ValueSet();

  private SpecialiseFunctions() {}

  private static List<Value> apply(List<Value> roots) {
    SpecialiseFunctions pass = new SpecialiseFunctions();
    pass.hearCalls(Walk.values(roots), Set.of());
    // Callers first, so that all of a function's calls are heard before its own are.
    for (Function function : Walk.functions(roots).reversed()) {
      pass.hearCalls(function.body(), Set.of(function.scope()));
    }
    return pass.agreed.isEmpty() ? roots : pass.run(roots);
  }

  private void hearCalls(List<Value> body, Set<Scope> own) {
    for (Value value : body) {
      if ((value.expr() instanceof Expr.Input(Builtin builtin) && !builtin.rate().isUniform())
          || Quads.isDerivative(value)
          || varying.containsAny(value.operands())) {
        varying.add(value);
      }
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        for (int i = 0; i < arguments.size(); i++) {
          hear(function.parameters().get(i), arguments.get(i), own);
        }
      }
    }
  }

  private void hear(Value parameter, Value argument, Set<Scope> own) {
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

package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A noise that is called with three seeds hashes its seed at every call, since inside it the seed
 * is only a parameter. Where every caller passes something fixed for the frame, or for the loop
 * around the call, this moves the costly work on it out to the callers, which can do it ahead.
 */
final class SteadyArguments {
  /** Each round moves work up one call. */
  private static final int ROUNDS = 8;

  private final Rates rates;
  private final Savings savings;
  private final ValueSet steady = new ValueSet();
  private final Set<Value> unsteadyParameters = new HashSet<>();
  private final Map<Function, List<Value>> movable = new HashMap<>();

  private SteadyArguments(List<Value> roots) {
    rates = Rates.of(roots);
    savings = new Savings(roots);
    mark(roots, new Scope());
    for (Function function : Walk.functions(roots).reversed()) {
      function.parameters().stream()
          .filter(p -> !unsteadyParameters.contains(p))
          .forEach(steady::add);
      mark(function.results(), function.scope());
      // A call with none but steady arguments moves as a whole.
      List<Value> work = steady.containsAll(function.parameters()) ? List.of() : work(function);
      if (!work.isEmpty()) {
        movable.put(function, work);
      }
    }
  }

  static List<Value> apply(List<Value> roots) {
    List<Value> lifted = roots;
    for (int round = 0; round < ROUNDS; round++) {
      Map<Function, List<Value>> movable = new SteadyArguments(lifted).movable;
      if (movable.isEmpty()) {
        break;
      }
      lifted = new Lift(movable, Map.of()).run(lifted);
    }
    return lifted.equals(roots) ? roots : RemoveDeadVariables.apply(lifted);
  }

  /** Finds what is steady in a body whose own parameters are settled, and what its calls pass. */
  private void mark(List<Value> body, Scope own) {
    for (Value value : Walk.values(body)) {
      boolean follows = !value.isLeaf() && !(value.expr() instanceof Expr.Loop);
      if (rates.isPerFrame(value) || (follows && steady.containsAll(value.operands()))) {
        steady.add(value);
      }
      if (value.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
        Set<Scope> loops = new HashSet<>(value.freeScopes());
        loops.remove(own);
        for (int i = 0; i < arguments.size(); i++) {
          Value argument = arguments.get(i);
          if (!steady.contains(argument) && argument.freeScopes().containsAll(loops)) {
            unsteadyParameters.add(function.parameters().get(i));
          }
        }
      }
    }
  }

  private List<Value> work(Function function) {
    List<Value> work = new ArrayList<>();
    Walk.values(
        function.results(),
        value -> {
          boolean packing =
              value.expr() instanceof Expr.Construct || value.type() instanceof Type.Tuple;
          boolean moves = steady.contains(value) && !packing;
          if (moves && !value.isClosed() && savings.isWorthwhile(value, 1)) {
            work.add(value);
          }
          return !moves;
        });
    return work;
  }
}

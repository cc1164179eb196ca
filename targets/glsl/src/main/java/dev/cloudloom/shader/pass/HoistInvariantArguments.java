package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A noise that is called with three seeds hashes its seed at every call, since inside it the seed
 * is only a parameter. Where every caller passes something that is invariant, for all pixels or for
 * the loop around the call, this pass moves the costly work on it out to the callers. There it can
 * leave the loop, or go to a table or the vertex stage.
 *
 * <pre>
 * noise(p, seed) = lattice(p, hash(seed))          noise(p, h) = lattice(p, h)
 * noise(uv, a) + noise(uv * 2, b)            →     noise(uv, hash(a)) + noise(uv * 2, hash(b))
 * </pre>
 */
public final class HoistInvariantArguments {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("hoist-invariant-arguments", HoistInvariantArguments::apply);

  /** How often to run it at most. Each round moves work up one call. */
  public static final int ROUNDS = 8;

  /** The least work that is worth a further parameter: the fraction of a {@code vec2}. */
  private static final int WORTH_A_PARAMETER = 6;

  private final Invariants invariant;
  private final Map<Value, Double> savings;
  private final Map<Function, List<Value>> movable = new HashMap<>();

  private HoistInvariantArguments(List<Value> roots) {
    invariant = Invariants.ofFrameOrLoop(roots);
    savings = new CostModel().withOperands(Walk.everything(roots), Set.of());
    for (Function function : Walk.functions(roots)) {
      // A call with only invariant arguments moves as a whole.
      boolean whole = function.parameters().stream().allMatch(invariant::contains);
      List<Value> work = whole ? List.of() : work(function);
      if (!work.isEmpty()) {
        movable.put(function, work);
      }
    }
  }

  private static List<Value> apply(List<Value> roots) {
    Map<Function, List<Value>> movable = new HoistInvariantArguments(roots).movable;
    return movable.isEmpty() ? roots : new ParameterLifter(movable, Map.of()).run(roots);
  }

  /** The largest invariant expressions of a function that read a parameter and are costly. */
  private List<Value> work(Function function) {
    List<Value> work = new ArrayList<>();
    Walk.values(
        function.results(),
        value -> {
          boolean packing =
              value.expr() instanceof Expr.Construct || value.type() instanceof Type.Tuple;
          boolean moves = invariant.contains(value) && !packing;
          if (moves && !value.isClosed() && savings.getOrDefault(value, 0.0) >= WORTH_A_PARAMETER) {
            work.add(value);
          }
          return !moves;
        });
    return work;
  }
}

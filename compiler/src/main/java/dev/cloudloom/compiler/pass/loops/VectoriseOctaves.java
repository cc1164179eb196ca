package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes four octaves of a noise in one call, on vectors. A noise is one long chain of dependent
 * operations, and a processor that runs octaves one after another waits on each link.
 *
 * <pre>{@code
 * before: repeat i in 4 carry (sum = 0) { next sum = sum + noise(x * exp2(i)) }
 * after:  n = noise_x4(vec4(x, x * 2, x * 4, x * 8));  sum = n.x + n.y + n.z + n.w
 * }</pre>
 *
 * <p>It applies to any short loop that calls one function in every iteration, with arguments that
 * do not depend on that function's earlier results. {@link CallVectoriser} writes the wide
 * function.
 */
public final class VectoriseOctaves extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("vectorise-octaves", VectoriseOctaves::apply);

  private static final int FEWEST_ITERATIONS = 3;
  private static final int MOST_ITERATIONS = 8;

  /** For each loop to unroll, the call to vectorise. */
  private final Map<Value, Value> calls;

  private final CallVectoriser vectoriser = new CallVectoriser(ir);

  private VectoriseOctaves(Map<Value, Value> calls) {
    this.calls = calls;
  }

  private static List<Value> apply(List<Value> roots) {
    Map<Value, Value> calls = new HashMap<>();
    CostModel cost = new CostModel();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Loop loop
          && loop.limit() >= FEWEST_ITERATIONS
          && loop.limit() <= MOST_ITERATIONS
          && Unroller.isShort(loop)) {
        List<Value> body = Walk.inside(loop.scope(), loop.body());
        // Under a choice, a call might not be made in every iteration.
        if (body.stream().noneMatch(v -> v.is(Op.SELECT) || v.expr() instanceof Expr.Loop)) {
          body.stream()
              .filter(v -> isSuitable(v, cost) && isIndependent(v, loop, new HashSet<>(body)))
              .findFirst()
              .ifPresent(call -> calls.put(value, call));
        }
      }
    }
    return calls.isEmpty() ? roots : new VectoriseOctaves(calls).run(roots);
  }

  private static boolean isSuitable(Value value, CostModel cost) {
    return value.expr() instanceof Expr.Call call
        && cost.time(value) >= Tuning.LLVMPIPE.shortestVectorisedCall()
        && cost.time(value) <= Tuning.LLVMPIPE.longestVectorisedCall()
        && CallVectoriser.isPossible(call.function());
  }

  /** Whether a call's arguments are independent of the same call in earlier iterations. */
  private static boolean isIndependent(Value call, Expr.Loop loop, Set<Value> body) {
    Map<Value, Value> next = pair(loop.carried(), loop.next());
    Walk.Needs needs = v -> next.containsKey(v) ? List.of(next.get(v)) : v.operands();
    return !Walk.values(call.operands(), body::contains, needs).contains(call);
  }

  @Override
  protected Value rewrite(Value old) {
    if (!calls.containsKey(old)) {
      return super.rewrite(old);
    }
    Expr.Loop loop = copy((Expr.Loop) old.expr());
    Value call = get(calls.get(old));
    List<List<Value>> arguments = new ArrayList<>();
    Unroller.iterations(
        ir,
        loop,
        given -> arguments.add(Substitution.of(ir, loop.scope(), call.operands(), given)));
    Iterator<Value> results =
        vectoriser.calls(((Expr.Call) call.expr()).function(), arguments).iterator();
    return Unroller.iterations(ir, loop, given -> given.put(call, results.next()));
  }
}

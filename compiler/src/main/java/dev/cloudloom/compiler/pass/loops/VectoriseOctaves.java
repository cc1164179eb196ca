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
 * A noise is one long chain of operations, and a processor that runs a fractal's octaves one after
 * another waits on each link. This pass writes out a short loop whose turns each call one function
 * without regard to the last, and makes four of those calls at once through {@link CallVectoriser}.
 */
public final class VectoriseOctaves extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("vectorise-octaves", VectoriseOctaves::apply);

  private static final int FEWEST_TURNS = 3;
  private static final int MOST_TURNS = 8;

  /** For each loop to write out, the call. */
  private final Map<Value, Value> calls;

  private final CallVectoriser widening = new CallVectoriser(ir);

  private VectoriseOctaves(Map<Value, Value> calls) {
    this.calls = calls;
  }

  private static List<Value> apply(List<Value> roots) {
    Map<Value, Value> calls = new HashMap<>();
    CostModel cost = new CostModel();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Loop loop
          && loop.limit() >= FEWEST_TURNS
          && loop.limit() <= MOST_TURNS
          && UnrollLoops.isShort(loop)) {
        List<Value> body = Walk.inside(loop.scope(), loop.body());
        // Under a choice, a call might not be made in every turn.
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

  /** Whether a call's arguments owe nothing to the same call in earlier turns. */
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
    UnrollLoops.turns(
        ir,
        loop,
        given -> arguments.add(Substitution.of(ir, loop.scope(), call.operands(), given)));
    Iterator<Value> results =
        widening.calls(((Expr.Call) call.expr()).function(), arguments).iterator();
    return UnrollLoops.turns(ir, loop, given -> given.put(call, results.next()));
  }
}

package dev.cloudloom.compiler.pass.loops;

import static java.util.Objects.requireNonNullElse;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves work that only a loop's last iteration needs to after the loop. A march that shades the
 * surface it hits has that work inside its loop, where some pixel of a group needs it in almost
 * every iteration, and the others wait.
 *
 * <pre>{@code
 * before: repeat { next t = t + d;  next color = hit ? shade(t) : color;  until hit }
 * after:  repeat { next t = t + d;  next last_t = t;  next last_hit = hit;  until hit }
 *         color = last_hit ? shade(last_t) : color
 * }</pre>
 *
 * <p>The loop gets a further result for each of its values that the moved work reads.
 */
public final class SinkLastIteration extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("sink-last-iteration", SinkLastIteration::apply);

  /** Work that costs less is as cheap as carrying its operands out of the loop. */
  private static final int LEAST_COST = 24;

  private final Map<Value, Set<Integer>> readResults = new HashMap<>();
  private final CostModel cost = new CostModel();

  private SinkLastIteration(List<Value> roots) {
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Result(Value tuple, int slot)
          && tuple.expr() instanceof Expr.Loop) {
        readResults.computeIfAbsent(tuple, _ -> new HashSet<>()).add(slot);
      }
    }
  }

  private static List<Value> apply(List<Value> roots) {
    SinkLastIteration pass = new SinkLastIteration(roots);
    return pass.readResults.isEmpty() ? roots : pass.run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    if (!(old.expr() instanceof Expr.Loop original) || !original.collected().isEmpty()) {
      return super.rewrite(old);
    }
    Expr.Loop loop = copy(original);
    List<Value> onward =
        loop.next().stream().map(KnownConditions.unless(loop.until())::chosen).toList();

    Set<Value> body = new HashSet<>(Walk.inside(loop.scope(), loop.body()));
    List<Value> everyIteration = new ArrayList<>(loop.scope().variables());
    everyIteration.add(loop.until());
    for (int slot = 0; slot < onward.size(); slot++) {
      if (body.contains(loop.carried().get(slot))) {
        everyIteration.add(onward.get(slot));
      }
    }
    Set<Value> kept = new HashSet<>(Walk.inside(loop.scope(), everyIteration));

    List<Value> next = new ArrayList<>(onward);
    List<Integer> deferred = new ArrayList<>();
    for (int slot : readResults.getOrDefault(old, Set.of()).stream().sorted().toList()) {
      DeferredWork work = DeferredWork.of(List.of(loop.next().get(slot)), body, kept);
      if (cost.of(work.work()) >= LEAST_COST && work.hasCheapReads()) {
        deferred.add(slot);
      } else {
        next.set(slot, loop.next().get(slot));
      }
    }
    if (deferred.isEmpty() && next.equals(loop.next())) {
      return ir.loop(loop);
    }
    List<Value> last = deferred.stream().map(loop.next()::get).toList();
    return finish(loop, next, deferred, DeferredWork.of(last, body, kept).reads());
  }

  /** The loop's results. The deferred ones are computed after the loop, from its live-outs. */
  private Value finish(
      Expr.Loop loop, List<Value> next, List<Integer> deferred, List<Value> reads) {
    Map<Value, Value> afterwards = new HashMap<>();
    for (int slot = 0; slot < next.size(); slot++) {
      if (next.get(slot).equals(loop.carried().get(slot))) {
        afterwards.put(next.get(slot), loop.initial().get(slot));
      }
    }
    List<Value> liveOuts = reads.stream().filter(read -> !afterwards.containsKey(read)).toList();
    List<Value> results = ir.results(withLiveOuts(loop, next, liveOuts));
    afterwards.putAll(pair(liveOuts, results.subList(next.size(), results.size())));
    List<Value> last = deferred.stream().map(loop.next()::get).toList();
    List<Value> finished = Substitution.of(ir, loop.scope(), last, afterwards);
    Value ran = ir.apply(Op.GREATER, loop.count(), ir.integer(0));
    for (int i = 0; i < deferred.size(); i++) {
      int slot = deferred.get(i);
      results.set(slot, ir.apply(Op.SELECT, ran, finished.get(i), loop.initial().get(slot)));
    }
    return ir.tuple(results.subList(0, next.size()));
  }

  /** The loop with other next values, and a further result for each value that is read after it. */
  private Value withLiveOuts(Expr.Loop loop, List<Value> next, List<Value> liveOuts) {
    Scope scope = new Scope();
    Map<Value, Value> variables = new HashMap<>();
    for (Value variable : loop.scope().variables()) {
      variables.put(variable, ir.variable(scope, nameOf(variable), variable.type()));
    }
    List<Value> initial = new ArrayList<>(loop.initial());
    List<Value> body = new ArrayList<>(next);
    for (Value value : liveOuts) {
      ir.variable(scope, "last_" + nameOf(value), value.type());
      initial.add(ir.constant(value.type(), 0));
      body.add(value);
    }
    body.add(loop.until());
    body = Substitution.of(ir, loop.scope(), body, variables);
    return ir.loop(Expr.Loop.of(scope, loop.count(), loop.limit(), initial, body));
  }

  private static String nameOf(Value value) {
    return requireNonNullElse(value.name(), "value");
  }
}

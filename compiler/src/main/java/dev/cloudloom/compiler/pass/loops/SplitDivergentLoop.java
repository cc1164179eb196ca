package dev.cloudloom.compiler.pass.loops;

import static java.util.Objects.requireNonNullElse;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.simplify.AlgebraicIdentities;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a ray march an inner loop that passes over idle iterations. A march has little to do in
 * clear air and much in cloud. A group of pixels pays for the costly part whenever one of them
 * needs it, and on a rasteriser that only masks branches, in every iteration. After this pass the
 * pixels of a group each run ahead to their next cloud, and then do the costly part together.
 *
 * <pre>{@code
 * before: loop { d = density(t);  if (d > 0) { light(t) }  t += step }
 * after:  loop {
 *           loop { d = density(t);  if (d > 0 || last || ++n == limit) break;  t += step }
 *           if (d > 0) { light(t) }  t += step
 *         }
 * }</pre>
 *
 * <p>The inner loop is the <em>search</em>. It gives up once it has taken as long as the costly
 * part, so that a pixel in clear air does not hold up a neighbour in cloud.
 */
public final class SplitDivergentLoop extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("split-divergent-loop", SplitDivergentLoop::apply);

  private final CostModel cost = new CostModel();
  private final AlgebraicIdentities identities = new AlgebraicIdentities(ir);
  private boolean changed;

  private SplitDivergentLoop() {}

  private static List<Value> apply(List<Value> roots) {
    CostModel cost = new CostModel();
    if (Walk.everything(roots).stream()
        .noneMatch(
            v -> v.expr() instanceof Expr.Loop loop && IdleIterations.isPossibleIn(loop, cost))) {
      return roots;
    }
    SplitDivergentLoop pass = new SplitDivergentLoop();
    List<Value> searching = pass.run(roots);
    return pass.changed ? searching : roots;
  }

  @Override
  protected Value rewrite(Value old) {
    if (!(old.expr() instanceof Expr.Loop original)) {
      return super.rewrite(old);
    }
    Expr.Loop loop = copy(original);
    IdleIterations idle =
        IdleIterations.isPossibleIn(loop, cost)
            ? IdleIterations.of(counting(loop), ir, cost)
            : null;
    if (idle == null) {
      return ir.loop(loop);
    }
    changed = true;
    return ir.tuple(ir.results(withSearch(idle)).subList(0, loop.next().size()));
  }

  /** A copy of the loop whose counter is a carried value, so that the search can advance it too. */
  private Expr.Loop counting(Expr.Loop loop) {
    Scope scope = new Scope();
    ir.variable(scope, "i", Type.INT);
    Map<Value, Value> variables = new HashMap<>();
    loop.carried().forEach(carried -> variables.put(carried, variable(scope, carried)));
    variables.put(loop.counter(), variable(scope, loop.counter()));

    Value taken = ir.apply(Op.ADD, loop.counter(), ir.integer(1));
    List<Value> initial = new ArrayList<>(loop.initial());
    initial.add(ir.integer(0));
    List<Value> body = new ArrayList<>(loop.next());
    body.add(taken);
    body.add(or(loop.until(), ir.apply(Op.GREATER_EQUAL, taken, loop.count())));
    body = Substitution.of(ir, loop.scope(), body, variables);
    return Expr.Loop.of(scope, loop.count(), loop.limit(), initial, body);
  }

  private Value withSearch(IdleIterations idle) {
    Expr.Loop loop = idle.loop();
    List<Value> changing = new ArrayList<>(idle.moving().keySet());
    changing.addAll(idle.liveOuts());
    List<Value> results = ir.results(ir.loop(search(idle)));
    Map<Value, Value> given = unchanged(loop);
    given.putAll(pair(changing, results));
    List<Value> body = Substitution.of(ir, loop.scope(), loop.body(), given);
    return ir.loop(Expr.Loop.of(loop.scope(), loop.count(), loop.limit(), loop.initial(), body));
  }

  /**
   * The inner loop. Its results are the carried values that it changes, as they are before the
   * iteration that it stops at, and then the live-outs.
   */
  private Expr.Loop search(IdleIterations idle) {
    Expr.Loop loop = idle.loop();
    Scope scope = new Scope();
    Value attempt = ir.variable(scope, "attempt", Type.INT);
    Value exhausted = ir.apply(Op.GREATER_EQUAL, attempt, ir.integer(idle.ratio() - 1));
    Value stop = or(idle.stop(), exhausted);

    Map<Value, Value> variables = unchanged(loop);
    List<Value> initial = new ArrayList<>();
    List<Value> body = new ArrayList<>();
    idle.moving()
        .forEach(
            (carried, next) -> {
              variables.put(carried, variable(scope, carried));
              initial.add(carried);
              body.add(ir.apply(Op.SELECT, stop, carried, next));
            });
    for (Value value : idle.liveOuts()) {
      variable(scope, value);
      initial.add(ir.constant(value.type(), 0));
      body.add(value);
    }
    body.add(ir.name(stop, "stop"));
    // The count is never reached, since the last iteration of the outer loop stops a search.
    boolean fixed = loop.count().literal() != null;
    int limit = fixed ? Math.max(loop.limit(), Tuning.LLVMPIPE.neverUnrolled()) : loop.limit();
    Value count = fixed ? ir.integer(limit) : loop.count();
    return Expr.Loop.of(
        scope, count, limit, initial, Substitution.of(ir, loop.scope(), body, variables));
  }

  private static Map<Value, Value> unchanged(Expr.Loop loop) {
    return pair(loop.scope().variables(), loop.scope().variables());
  }

  private Value or(Value a, Value b) {
    return identities.apply(Op.OR, a, b);
  }

  private Value variable(Scope scope, Value model) {
    return ir.variable(scope, requireNonNullElse(model.name(), "value"), model.type());
  }
}

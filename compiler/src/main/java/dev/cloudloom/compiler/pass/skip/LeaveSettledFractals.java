package dev.cloudloom.compiler.pass.skip;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.ExclusiveCost;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.analysis.WeightedSum;
import dev.cloudloom.compiler.analysis.WeightedSum.Bounds;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When a fractal noise feeds a {@link Saturation}, its first octaves often decide the result. This
 * pass has the loop stop there. The total so far lies on the same side of the edge as the whole sum
 * would, so no bit of the picture changes.
 *
 * <pre>{@code
 * before: step(0.6, repeat i in 8 { total += strength * noise(p) ... })
 * after:  step(0.6, repeat i in 8 { total += strength * noise(p) ...;  reach *= 0.5
 *                                   until total + reach < 0.6 || total >= 0.6 })
 * }</pre>
 *
 * <p>A sum of several fractals with as many octaves becomes one loop, with one test.
 *
 * <p>It takes the large fractals, and leaves the rest to {@link ExposeOctaves}. Unrolling a large
 * one would make it slower than it was written on a rasteriser that masks its lanes: that runs both
 * sides of every branch, but leaves a loop that no lane needs. The exit also tests the count, so
 * that the loop can be printed in a form that a driver will not unroll either.
 */
public final class LeaveSettledFractals extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("leave-settled-fractals", LeaveSettledFractals::apply);

  /** With fewer octaves, a test skips too little. */
  private static final int FEWEST = 4;

  /** About how many octaves it takes to tell, where the noise alone decides. */
  private static final double OCTAVES_TO_SETTLE = 3.5;

  /** The share of its octaves that a loop must be expected to skip, to pay for its tests. */
  private static final double LEAST_SKIPPED = 0.18;

  /** A term of a sum that is one of a loop's results. */
  private record Fractal(Value term, Value loop, int slot, Remainder rest) {
    Expr.Loop expr() {
      return (Expr.Loop) loop.expr();
    }
  }

  private record Exit(
      Saturation saturation, Saturation.Test test, WeightedSum sum, List<Fractal> fractals) {}

  private final Map<Value, Exit> exits;

  /** The results of each old loop. One that another's test reads is met twice. */
  private final Map<Value, Value> rewritten = new HashMap<>();

  private LeaveSettledFractals(Map<Value, Exit> exits) {
    this.exits = exits;
  }

  private static List<Value> apply(List<Value> roots) {
    if (!Walk.finds(roots, LeaveSettledFractals::hasOctaves)) {
      return roots;
    }
    ExclusiveCost costs = new ExclusiveCost(roots);
    List<Value> values = Walk.everything(roots);
    Map<Value, Exit> exits = new HashMap<>();
    Rates rates = Rates.of(roots);
    Ranges ranges = null;
    for (Value value : values) {
      for (Saturation saturation : Saturation.of(value)) {
        Value operand = value.operand(saturation.operand());
        if (costs.ofRead(operand) >= Tuning.LLVMPIPE.worthABranch()) {
          ranges = ranges != null ? ranges : Ranges.closely(roots);
          WeightedSum sum = new WeightedSum(operand, costs, ranges);
          Exit exit = exit(saturation, sum, ranges, rates);
          if (exit != null && sum.terms().stream().allMatch(term -> isOnlyResult(term, values))) {
            exit.fractals().forEach(fractal -> exits.put(fractal.loop(), exit));
            // Its test reads the other operands, so those cannot also wait for this one.
            break;
          }
        }
      }
    }
    boolean affordable = copies(roots, exits, new HashMap<>()) <= Tuning.LLVMPIPE.mostEarlyExits();
    return exits.isEmpty() || !affordable ? roots : new LeaveSettledFractals(exits).run(roots);
  }

  private static boolean hasOctaves(Value value) {
    return value.expr() instanceof Expr.Loop loop
        && loop.limit() >= FEWEST
        && loop.limit() <= Ranges.MOST_FOLLOWED
        && !loop.leavesEarly()
        && loop.collected().isEmpty();
  }

  private static @Nullable Exit exit(
      Saturation saturation, WeightedSum sum, Ranges ranges, Rates rates) {
    List<Fractal> fractals = new ArrayList<>();
    double time = 0;
    for (Value term : sum.terms()) {
      if (!(term.expr() instanceof Expr.Result(Value loop, int slot) && hasOctaves(loop))) {
        return null;
      }
      Remainder rest = Remainder.of(term, ranges);
      if (rest == null) {
        return null;
      }
      Fractal fractal = new Fractal(term, loop, slot, rest);
      fractals.add(fractal);
      time += fractal.expr().limit() * new CostModel().timeOfIteration(fractal.expr());
    }
    if (time <= Tuning.LLVMPIPE.worthAnEarlyExit() || !keepStep(fractals)) {
      return null;
    }
    Saturation.Test test = saturation.test(sum, fractals.size(), ranges);
    double unsure =
        sum.isMostlyTerms() ? OCTAVES_TO_SETTLE / fractals.getFirst().expr().limit() : 0;
    double saving = time * (test.chance() * (1 - unsure) - LEAST_SKIPPED);
    double folded = fractals.stream().mapToDouble(fractal -> uniformWork(fractal, rates)).sum();
    boolean pays = (test.below() || test.above()) && saving >= 2 * folded;
    return pays ? new Exit(saturation, test, sum, fractals) : null;
  }

  /** The work that all pixels share, which would be folded or hoisted if the loop were unrolled. */
  private static int uniformWork(Fractal fractal, Rates rates) {
    Expr.Loop loop = fractal.expr();
    List<Value> shared =
        Walk.inside(loop.scope(), loop.body()).stream()
            .filter(value -> rates.rate(value).isUniform())
            .toList();
    return loop.limit() * new CostModel().of(shared);
  }

  /** Whether they have as many octaves, and lie within the same loops. */
  private static boolean keepStep(List<Fractal> fractals) {
    Fractal first = fractals.getFirst();
    return fractals.stream()
        .allMatch(
            other ->
                other.expr().count().equals(first.expr().count())
                    && other.expr().limit() == first.expr().limit()
                    && other.loop().freeScopes().equals(first.loop().freeScopes()));
  }

  /** Any other result would notice that the loop had stopped. */
  private static boolean isOnlyResult(Value result, List<Value> values) {
    return values.stream()
        .noneMatch(other -> !other.equals(result) && other.operands().contains(result.operand(0)));
  }

  /** How many of the loops a driver sees, once it has inlined every call. */
  private static double copies(
      List<Value> roots, Map<Value, Exit> exits, Map<Function, Double> in) {
    double copies = 0;
    for (Value value : Walk.values(roots)) {
      if (value.expr() instanceof Expr.Call(Function function, _)) {
        if (!in.containsKey(function)) {
          in.put(function, copies(function.results(), exits, in));
        }
        copies += in.getOrDefault(function, 0.0);
      }
      Exit exit = exits.get(value);
      copies += exit != null && exit.fractals().getFirst().loop().equals(value) ? 1 : 0;
    }
    return copies;
  }

  @Override
  protected Value rewrite(Value old) {
    Exit exit = exits.get(old);
    if (exit == null) {
      return super.rewrite(old);
    } else if (!rewritten.containsKey(old)) {
      Iterator<Value> results = ir.results(withExit(exit)).iterator();
      for (Fractal fractal : exit.fractals()) {
        List<Value> own = fractal.expr().carried().stream().map(_ -> results.next()).toList();
        rewritten.put(fractal.loop(), ir.tuple(own));
      }
    }
    return requireNonNull(rewritten.get(old));
  }

  /** One loop that carries each fractal's values in turn, and then each one's reach. */
  private Value withExit(Exit exit) {
    Scope scope = new Scope();
    Expr.Loop first = exit.fractals().getFirst().expr();
    Value counter = variable(scope, first.counter());
    List<Value> initial = new ArrayList<>();
    List<Value> body = new ArrayList<>();
    List<Value> totals = new ArrayList<>();
    for (Fractal fractal : exit.fractals()) {
      // The other loops, and what the test reads, may come later in the order of rewriting.
      run(fractal.loop().operands());
      Expr.Loop loop = copy(fractal.expr());
      Map<Value, Value> variables = new HashMap<>(Map.of(loop.counter(), counter));
      loop.carried().forEach(carried -> variables.put(carried, variable(scope, carried)));
      List<Value> next = Substitution.of(ir, loop.scope(), loop.next(), variables);
      initial.addAll(loop.initial());
      body.addAll(next);
      totals.add(next.get(fractal.slot()));
    }
    Map<Value, Bounds<Value>> terms = new HashMap<>();
    for (Fractal fractal : exit.fractals()) {
      Value total = totals.removeFirst();
      Value reach = ir.variable(scope, "reach", Type.FLOAT);
      Remainder rest = fractal.rest();
      terms.put(
          fractal.term(),
          new Bounds<>(plus(total, reach, rest.low()), plus(total, reach, rest.high())));
      initial.add(ir.number(1));
      body.add(ir.apply(Op.MUL, reach, ir.number(rest.ratio())));
    }
    BoundsAsIr arithmetic = new BoundsAsIr(ir, value -> run(List.of(value)).getFirst());
    Bounds<Value> whole = exit.sum().boundsWithTerms(terms, arithmetic);
    Value settled = exit.saturation().isSettled(ir, exit.test(), whole, arithmetic::of);
    Value count = get(first.count());
    Value last = ir.apply(Op.GREATER_EQUAL, ir.apply(Op.ADD, counter, ir.integer(1)), count);
    body.add(ir.apply(Op.OR, ir.name(settled, "settled"), last));
    return ir.loop(Expr.Loop.of(scope, count, first.limit(), initial, body));
  }

  private Value variable(Scope scope, Value model) {
    return ir.variable(scope, requireNonNull(model.name()), model.type());
  }

  private Value plus(Value total, Value reach, double share) {
    return ir.apply(Op.FMA, reach, ir.number(share), total);
  }
}

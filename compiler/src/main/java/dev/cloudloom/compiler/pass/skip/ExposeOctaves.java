package dev.cloudloom.compiler.pass.skip;

import dev.cloudloom.compiler.analysis.Accumulation;
import dev.cloudloom.compiler.analysis.ExclusiveCost;
import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.analysis.WeightedSum;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.Inliner;
import dev.cloudloom.compiler.pass.loops.Unroller;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * When a fractal noise feeds a threshold, its first few octaves often decide the result, and {@link
 * SkipMaskedWork} can skip the rest. But it cannot see octaves inside a loop or a function. This
 * pass inlines and unrolls such a fractal into a plain sum.
 *
 * <pre>{@code
 * before: step(0.6, fbm(p))
 * after:  step(0.6, noise(p) + 0.5 * noise(2 * p) + 0.25 * noise(4 * p) + ...)
 * }</pre>
 *
 * <p>A fractal is any loop that is an {@link Accumulation}. One run inlines or unrolls one layer,
 * so a pipeline repeats the pass, simplifying in between.
 */
public final class ExposeOctaves {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("expose-octaves", ExposeOctaves::apply);

  /** Enough to inline a fractal and the nodes that wrap it, and then to unroll its loop. */
  public static final int ROUNDS = 4;

  /** With fewer octaves, a test skips too little to be worth the longer code. */
  private static final int FEWEST = 5;

  /** How far below a term to look, through calls and through scaling. */
  private static final int MAX_DEPTH = 12;

  private final Set<Function> functions = new HashSet<>();
  private final Set<Value> loops = new HashSet<>();

  private ExposeOctaves() {}

  /** Inlines the functions that hide octaves; or if there are none, unrolls the loops. */
  private static List<Value> apply(List<Value> roots) {
    if (!Walk.finds(roots, ExposeOctaves::hasEnoughIterations)) {
      return roots;
    }
    ExposeOctaves pass = new ExposeOctaves();
    saturatedTerms(roots).forEach(term -> pass.hides(term, MAX_DEPTH));
    if (!pass.functions.isEmpty()) {
      return Inliner.inline(roots, pass.functions::contains);
    }
    return pass.loops.isEmpty() ? roots : Unroller.unroll(roots, pass.loops::contains);
  }

  /** The terms of each costly sum that a saturating operation reads. */
  private static List<Value> saturatedTerms(List<Value> roots) {
    ExclusiveCost costs = new ExclusiveCost(roots);
    List<Value> sums = new ArrayList<>();
    for (Value value : Walk.everything(roots)) {
      Saturation.of(value).forEach(saturation -> sums.add(value.operand(saturation.operand())));
    }
    sums.removeIf(sum -> costs.ofRead(sum) < Tuning.LLVMPIPE.worthABranch());
    if (sums.isEmpty()) {
      return List.of();
    }
    Ranges ranges = Ranges.closely(roots);
    return sums.stream()
        .flatMap(sum -> new WeightedSum(sum, costs, ranges).terms().stream())
        .toList();
  }

  private static boolean hasEnoughIterations(Value value) {
    return value.expr() instanceof Expr.Loop loop
        && loop.limit() >= FEWEST
        && Unroller.isShort(loop);
  }

  /** Whether a value comes from a fractal. If so, records the functions and the loop on the way. */
  private boolean hides(Value value, int depth) {
    if (depth == 0) {
      return false;
    } else if (Idioms.isSumOrScaling(value)) {
      return value.operands().stream().anyMatch(operand -> hides(operand, depth - 2));
    }
    if (!(value.expr() instanceof Expr.Result(Value tuple, int slot))) {
      return false;
    }
    if (tuple.expr() instanceof Expr.Call(Function function, _)
        && hides(function.results().get(slot), depth - 1)) {
      functions.add(function);
      return true;
    }
    if (tuple.expr() instanceof Expr.Loop loop
        && hasEnoughIterations(tuple)
        && Accumulation.isWeighted(loop, slot)) {
      loops.add(tuple);
      return true;
    }
    return false;
  }
}

package dev.cloudloom.compiler.pass.skip;

import dev.cloudloom.compiler.analysis.ExclusiveCost;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.analysis.WeightedSum;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Skips costly work whose result cannot change the picture: a factor whose {@link Mask} is zero, or
 * the last terms of a {@link WeightedSum} that a clamp, step or other {@link Saturation} would cut
 * off whatever they came to. The pass tests for that first, and then uses a cheap value that gives
 * the same bits:
 *
 * <pre>{@code
 * before: mask * clouds(p)
 * after:  mask * (mask == 0 ? 0 : clouds(p))
 *
 * before: max(noise(p) + 0.25 * noise(4 * p), 0.5)           // noise is in 0..1
 * after:  most = noise(p) + 0.25
 *         max(most <= 0.5 ? most : noise(p) + 0.25 * noise(4 * p), 0.5)
 * }</pre>
 *
 * <p>The schedule turns these choices into branches.
 */
public final class SkipMaskedWork extends Rewriter {
  /**
   * The least work that is worth skipping in a kernel, which packs the lanes that remain into full
   * vectors: about one octave of a noise on a sine hash.
   */
  private static final int WORTH_PACKING = 130;

  public static final Pass<List<Value>> IN_SHADER = pass(Tuning.LLVMPIPE.worthABranch());
  public static final Pass<List<Value>> IN_KERNEL = pass(WORTH_PACKING);

  private record EarlyOut(Saturation saturation, WeightedSum sum, List<Saturation.Test> tests) {}

  private final Map<Value, EarlyOut> earlyOuts = new HashMap<>();
  private final Map<Value, List<Mask>> masks = new HashMap<>();

  private final List<Value> roots;
  private final ExclusiveCost costs;
  private final int worth;
  private @Nullable Ranges ranges;

  private SkipMaskedWork(List<Value> roots, int worth) {
    this.roots = roots;
    this.worth = worth;
    costs = new ExclusiveCost(roots);
    plan();
  }

  private static Pass<List<Value>> pass(int worth) {
    return Pass.optimisation("skip-masked-work", roots -> new SkipMaskedWork(roots, worth).apply());
  }

  private List<Value> apply() {
    return earlyOuts.isEmpty() && masks.isEmpty() ? roots : run(roots);
  }

  private void plan() {
    // Operations of sums that are tested before their first term. That test covers their masks too.
    Set<Value> summed = new HashSet<>();
    // For each value under a mask, the work that the nearest one hides.
    Map<Value, Long> hidden = new HashMap<>();
    for (Value value : Walk.everything(roots).reversed()) {
      Long around = hidden.get(value);
      if (around != null) {
        value.operands().forEach(operand -> hidden.put(operand, around));
      }
      EarlyOut earlyOut = earlyOut(value);
      if (earlyOut != null) {
        earlyOuts.put(value, earlyOut);
        summed.addAll(
            earlyOut.tests().getFirst().given() == 0 ? earlyOut.sum().operations() : Set.of());
        continue;
      }
      for (Mask mask :
          summed.contains(value) ? List.<Mask>of() : Mask.of(value, costs, this::ranges, worth)) {
        long saving = costs.ofRead(value.operand(mask.operand()));
        // A nested mask needs enough work between it and the outer one, or each cheap layer would
        // get a test.
        if (around == null || around - saving >= worth) {
          masks.computeIfAbsent(value, _ -> new ArrayList<>()).add(mask);
          hidden.put(value.operand(mask.operand()), saving);
        }
      }
    }
  }

  /** Computed on first use, since most graphs never need them. */
  private Ranges ranges() {
    if (ranges == null) {
      ranges = Ranges.closely(roots);
    }
    return ranges;
  }

  private @Nullable EarlyOut earlyOut(Value value) {
    for (Saturation saturation : Saturation.of(value)) {
      Value operand = value.operand(saturation.operand());
      if (costs.ofRead(operand) >= worth) {
        WeightedSum sum = new WeightedSum(operand, costs, ranges());

        List<Saturation.Test> tests = saturation.tests(sum, costs, ranges(), worth);
        if (!tests.isEmpty()) {
          return new EarlyOut(saturation, sum, tests);
        }
      }
    }
    return null;
  }

  @Override
  protected Value rewrite(Value old) {
    EarlyOut earlyOut = earlyOuts.get(old);
    if (!(old.expr() instanceof Expr.Apply apply)
        || (earlyOut == null && !masks.containsKey(old))) {
      return super.rewrite(old);
    }
    List<Value> operands = new ArrayList<>(get(old.operands()));
    if (earlyOut != null) {
      int at = earlyOut.saturation().operand();
      operands.set(at, unlessSettled(earlyOut, operands.get(at)));
    }
    for (Mask mask : masks.getOrDefault(old, List.of())) {
      Value costly = operands.get(mask.operand());
      Value hidden = ir.apply(Op.EQUAL, get(mask.weight()), ir.number(mask.hidesAt()));
      operands.set(mask.operand(), choose(hidden, ir.constant(costly.type(), 0), costly));
    }
    return ir.apply(apply.op(), operands);
  }

  private Value unlessSettled(EarlyOut earlyOut, Value whole) {
    for (Saturation.Test test : earlyOut.tests().reversed()) {
      WeightedSum.Bounds<Value> bounds =
          earlyOut.sum().bounds(test.given(), new BoundsAsIr(ir, this::get));
      Value settled = earlyOut.saturation().isSettled(ir, test, bounds, this::get);
      whole = choose(settled, test.below() ? bounds.high() : bounds.low(), whole);
    }
    return whole;
  }

  private Value choose(Value condition, Value standIn, Value costly) {
    Value choice = ir.apply(Op.SELECT, condition, standIn, costly);
    return costly.name() == null ? choice : ir.name(choice, costly.name());
  }
}

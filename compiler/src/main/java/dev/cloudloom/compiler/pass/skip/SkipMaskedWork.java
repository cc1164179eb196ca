package dev.cloudloom.compiler.pass.skip;

import dev.cloudloom.compiler.analysis.ExclusiveCost;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.analysis.WeightedSum;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Much costly work is thrown away: multiplied by a {@link Mask} that is zero, or added to a {@link
 * WeightedSum} that cannot reach the {@link Saturation} after it. This pass tests for that first,
 * and then chooses a cheap stand-in that gives the same result. The schedule makes branches of the
 * choices.
 */
public final class SkipMaskedWork extends Rewriter {
  public static final Pass<List<Value>> IN_SHADER =
      Pass.optimisation("skip-masked-work", SkipMaskedWork::inShader);

  public static final Pass<List<Value>> IN_KERNEL =
      Pass.optimisation("skip-masked-work", SkipMaskedWork::inKernel);

  /**
   * The least work that is worth skipping where the lanes that go on must be packed together first.
   */
  private static final int WORTH_PACKING = 400;

  private record Cut(Saturation threshold, WeightedSum sum, List<Saturation.Test> tests) {}

  private final Map<Value, Cut> cuts = new HashMap<>();
  private final Map<Value, List<Mask>> masks = new HashMap<>();

  private final List<Value> roots;
  private final ExclusiveCost stakes;
  private final int worth;
  private @Nullable Ranges ranges;

  private SkipMaskedWork(List<Value> roots, int worth, Predicate<Value> chosen) {
    this.roots = roots;
    this.worth = worth;
    stakes = new ExclusiveCost(roots);
    plan(chosen);
  }

  private static List<Value> inShader(List<Value> roots) {
    return new SkipMaskedWork(roots, Tuning.LLVMPIPE.worthABranch(), _ -> true).apply();
  }

  /**
   * Only in loops that leave early, whose lanes are packed already. Elsewhere packing would cost
   * more than it saves, by parting the pixels that share a row's, a column's or a cell's work.
   */
  private static List<Value> inKernel(List<Value> roots) {
    Set<Scope> marches = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Loop loop && loop.leavesEarly()) {
        marches.add(loop.scope());
      }
    }
    Predicate<Value> marching = value -> !Collections.disjoint(marches, value.freeScopes());
    return marches.isEmpty() ? roots : new SkipMaskedWork(roots, WORTH_PACKING, marching).apply();
  }

  private List<Value> apply() {
    return cuts.isEmpty() && masks.isEmpty() ? roots : run(roots);
  }

  private void plan(Predicate<Value> chosen) {
    // The bounds of a sum already cover a mask among its factors.
    Set<Value> summed = new HashSet<>();
    // For each value under a mask, the work that the nearest one hides.
    Map<Value, Long> hidden = new HashMap<>();
    for (Value value : Walk.everything(roots).stream().filter(chosen).toList().reversed()) {
      Long around = hidden.get(value);
      if (around != null) {
        value.operands().forEach(operand -> hidden.put(operand, around));
      }
      Cut cut = cut(value);
      if (cut != null) {
        cuts.put(value, cut);
        summed.addAll(cut.tests().getFirst().given() == 0 ? cut.sum().operations() : Set.of());
        continue;
      }
      for (Mask mask :
          summed.contains(value) ? List.<Mask>of() : Mask.of(value, stakes, this::ranges, worth)) {
        long stake = stakes.ofRead(value.operand(mask.operand()));
        // Or a pile of cheap layers would get a test for each.
        if (around == null || around - stake >= worth) {
          masks.computeIfAbsent(value, _ -> new ArrayList<>()).add(mask);
          hidden.put(value.operand(mask.operand()), stake);
        }
      }
    }
  }

  /** Most graphs never need them. */
  private Ranges ranges() {
    if (ranges == null) {
      ranges = Ranges.closely(roots);
    }
    return ranges;
  }

  private @Nullable Cut cut(Value value) {
    for (Saturation threshold : Saturation.of(value)) {
      Value operand = value.operand(threshold.operand());
      if (stakes.ofRead(operand) >= worth) {
        WeightedSum sum = new WeightedSum(operand, stakes, ranges());

        List<Saturation.Test> tests = threshold.tests(sum, stakes, ranges(), worth);
        if (!tests.isEmpty()) {
          return new Cut(threshold, sum, tests);
        }
      }
    }
    return null;
  }

  @Override
  protected Value rewrite(Value old) {
    Cut cut = cuts.get(old);
    if (!(old.expr() instanceof Expr.Apply apply) || (cut == null && !masks.containsKey(old))) {
      return super.rewrite(old);
    }
    List<Value> operands = new ArrayList<>(get(old.operands()));
    if (cut != null) {
      int at = cut.threshold().operand();
      operands.set(at, unlessSettled(cut, operands.get(at)));
    }
    for (Mask mask : masks.getOrDefault(old, List.of())) {
      Value costly = operands.get(mask.operand());
      Value hidden = ir.apply(Op.EQUAL, get(mask.weight()), ir.number(mask.hidesAt()));
      operands.set(mask.operand(), choose(hidden, ir.constant(costly.type(), 0), costly));
    }
    return ir.apply(apply.op(), operands);
  }

  private Value unlessSettled(Cut cut, Value whole) {
    for (Saturation.Test test : cut.tests().reversed()) {
      WeightedSum.Bounds<Value> bounds = cut.sum().bounds(test.given(), new Code());
      Value settled = cut.threshold().isSettled(ir, test, bounds, this::get);
      whole = choose(settled, test.below() ? bounds.high() : bounds.low(), whole);
    }
    return whole;
  }

  private Value choose(Value condition, Value standIn, Value costly) {
    Value choice = ir.apply(Op.SELECT, condition, standIn, costly);
    return costly.name() == null ? choice : ir.name(choice, costly.name());
  }

  private final class Code implements WeightedSum.Domain<Value> {
    @Override
    public Value of(Value value) {
      return get(value);
    }

    @Override
    public Value number(double number) {
      return ir.constant(Type.FLOAT, number);
    }

    @Override
    public Value apply(Op op, List<Value> operands) {
      return ir.apply(op, operands);
    }
  }
}

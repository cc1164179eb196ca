package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.Inliner;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Unrolls loops that index an array by their counter. Values are immutable, so writing one element
 * takes a choice for every element, and in a kernel so does reading one. With the index constant,
 * all those choices fold.
 *
 * <pre>{@code
 * before: repeat i in 2 carry (a = [0, 0]) { next a = [i == 0 ? f(i) : a[0], i == 1 ? f(i) : a[1]] }
 * after:  [f(0), f(1)]                                        // once simplified
 * }</pre>
 */
public final class UnrollArrayLoops extends Rewriter {
  public static final Pass<List<Value>> IN_SHADER =
      Pass.optimisation("unroll-array-loops", UnrollArrayLoops::inShader);

  public static final Pass<List<Value>> IN_KERNEL =
      Pass.optimisation("unroll-array-loops", UnrollArrayLoops::inKernel);

  /** The most values that unrolling may add to a program, counted before they are simplified. */
  private static final int MOST_UNFOLDED = 100_000;

  private final Rates rates;
  private final boolean reads;
  private long room = MOST_UNFOLDED;

  private UnrollArrayLoops(List<Value> roots, boolean reads) {
    this.rates = Rates.of(roots);
    this.reads = reads;
  }

  /**
   * Unrolls only loops that write to an array, after inlining the functions that do the writing.
   */
  private static List<Value> inShader(List<Value> roots) {
    Set<Function> writers = new HashSet<>();
    boolean writes = false;
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Loop loop
          && Unroller.isCounted(loop)
          && loop.initial().stream().anyMatch(UnrollArrayLoops::isArray)) {
        writes = true;
        for (Value inner : Walk.inside(loop.scope(), loop.next())) {
          if (inner.expr() instanceof Expr.Call call
              && call.function().results().stream().anyMatch(UnrollArrayLoops::isBuiltArray)) {
            writers.add(call.function());
          }
        }
      }
    }
    return writes ? apply(roots, Inliner.inline(roots, writers::contains), false) : roots;
  }

  private static List<Value> inKernel(List<Value> roots) {
    return Walk.finds(roots, UnrollArrayLoops::isBuiltArray) ? apply(roots, roots, true) : roots;
  }

  private static List<Value> apply(List<Value> roots, List<Value> inlined, boolean reads) {
    UnrollArrayLoops pass = new UnrollArrayLoops(inlined, reads);
    List<Value> unrolled = pass.run(inlined);
    return pass.room < MOST_UNFOLDED ? unrolled : roots;
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Loop original
        && Unroller.isCounted(original)
        && gains(original)) {
      Expr.Loop loop = copy(original);
      long size = (long) loop.limit() * Walk.inside(loop.scope(), loop.next()).size();
      if (size <= room) {
        room -= size;
        return Unroller.iterations(ir, loop, _ -> {});
      }
    }
    return super.rewrite(old);
  }

  /** Whether the counter picks an element, and the rest of the work is little enough to repeat. */
  private boolean gains(Expr.Loop loop) {
    ValueSet known = new ValueSet();
    known.add(loop.counter());
    boolean picks = false;
    long left = 0;
    for (Value value : Walk.inside(loop.scope(), loop.next())) {
      if (value.expr() instanceof Expr.Apply
          && value.operands().stream().allMatch(it -> it.literal() != null || known.contains(it))) {
        known.add(value);
      } else if (value.expr() instanceof Expr.Element(Value whole, Value index)) {
        picks |= reads && isArray(whole) && known.contains(index) && !rates.rate(whole).isUniform();
      } else if (isBuiltArray(value)) {
        picks |= value.operands().stream().anyMatch(element -> isDecided(element, known));
      } else if (!isDecided(value, known)) {
        left++;
      }
    }
    return picks && left * loop.limit() <= Unroller.MAX_VALUES;
  }

  private static boolean isDecided(Value value, ValueSet known) {
    return value.is(Op.SELECT) && known.contains(value.operand(0));
  }

  private static boolean isBuiltArray(Value value) {
    return value.expr() instanceof Expr.Construct && isArray(value);
  }

  private static boolean isArray(Value value) {
    return value.type() instanceof Type.Array;
  }
}

package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.shader.StagedProgram;
import dev.cloudloom.shader.StagedProgram.CountTest;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rasteriser that masks its lanes, as llvmpipe does, leaves a loop only at the end of an
 * iteration. Testing the counter at the start thus costs it one more whole iteration. This pass has
 * a loop that runs at least once test at its end instead, which costs a GPU nothing.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++) { ... }      →      i = 0; do { ... } while (++i &lt; n);
 * </pre>
 *
 * <p>A loop that pixels leave in different iterations keeps its first test and repeats it at the
 * end. After a {@code do}, llvmpipe and SwiftShader can give a pixel values from its neighbour's
 * later iterations. The IR has one kind of loop, so the choice is recorded beside it for the tree.
 *
 * <p>A fractal that stops once it is settled tests its count in its own exit. Its first test gets a
 * larger bound, since Mesa would unroll it otherwise, and run every octave under a mask.
 */
public final class RotateLoops {
  public static final Pass<StagedProgram> PASS =
      Pass.optimisation("rotate-loops", RotateLoops::apply);

  /** Each component of these is a multiplication and an addition. */
  private static final Set<Op> SUMS_OF_PRODUCTS =
      EnumSet.of(Op.DOT, Op.MATRIX_PRODUCT, Op.MIX, Op.FMA, Op.LENGTH);

  private final List<Value> roots;
  private final CostModel cost = new CostModel();
  private final Map<Function, Double> sizes = new HashMap<>();
  private @Nullable Ranges ranges;
  private @Nullable Rates rates;

  private RotateLoops(List<Value> roots) {
    this.roots = roots;
  }

  private static StagedProgram apply(StagedProgram staged) {
    RotateLoops pass = new RotateLoops(staged.roots());
    Map<Scope, CountTest> rotated = new HashMap<>();
    for (Value value : Walk.everything(staged.roots())) {
      if (value.expr() instanceof Expr.Loop loop) {
        rotated.put(loop.scope(), pass.countTest(loop));
      }
    }
    return new StagedProgram(staged.program(), staged.varyings(), rotated);
  }

  private CountTest countTest(Expr.Loop loop) {
    if (leavesAtItsCount(loop)) {
      boolean fixed = loop.count().literal() != null;
      return fixed && loop.limit() < Tuning.LLVMPIPE.neverUnrolled() && !readsAWholeArray(loop)
          ? CountTest.IN_EXIT
          : CountTest.AT_START;
    } else if (!gainsByTestingAtEnd(loop)) {
      return CountTest.AT_START;
    }
    return isDivergent(loop) ? CountTest.AT_BOTH : CountTest.AT_END;
  }

  /** Whether its exit is {@code ... || counter + 1 >= count}, as a settled fractal's is. */
  private static boolean leavesAtItsCount(Expr.Loop loop) {
    Value last = loop.until().is(Op.OR) ? loop.until().operand(1) : loop.until();
    if (!last.is(Op.GREATER_EQUAL) || !last.operand(1).equals(loop.count())) {
      return false;
    }
    Value next = last.operand(0);
    return next.is(Op.ADD) && next.operand(0).equals(loop.counter()) && next.operand(1).isAll(1);
  }

  private boolean gainsByTestingAtEnd(Expr.Loop loop) {
    boolean few = loop.limit() <= Tuning.LLVMPIPE.mostUnrolledIterations();
    if (loop.leavesEarly() && !few) {
      // A loop that leaves early seldom reaches its last iteration, so rotating it saves little.
      return false;
    } else if (loop.count().literal() != null) {
      // A loop that the driver unrolls has no test left, and its counter folds.
      return loop.limit() > 0 && !(few && isUnrolled(loop));
    }
    if (ranges == null) {
      ranges = Ranges.of(roots);
    }
    return ranges.range(loop.count()).low() >= 1;
  }

  /** Mesa unrolls a short loop if it is small, or if it goes through the whole of an array. */
  private boolean isUnrolled(Expr.Loop loop) {
    List<Value> body = Walk.inside(loop.scope(), loop.body());
    return loop.limit() * instructions(body) <= Tuning.LLVMPIPE.mostUnrolledInstructions()
        || readsAWholeArray(loop);
  }

  private static boolean readsAWholeArray(Expr.Loop loop) {
    return Walk.inside(loop.scope(), loop.body()).stream()
        .anyMatch(
            value ->
                value.expr() instanceof Expr.Element(Value array, Value index)
                    && index.equals(loop.counter())
                    && array.type().length() == loop.limit());
  }

  /** As a driver counts them, which is one for each component of an operation of any cost. */
  private double instructions(List<Value> values) {
    double count = 0;
    for (Value value : values) {
      if (value.expr() instanceof Expr.Call(Function function, _)) {
        if (!sizes.containsKey(function)) {
          sizes.put(function, instructions(function.inside()));
        }
        count += sizes.getOrDefault(function, 0.0);
      } else if (value.expr() instanceof Expr.Loop inner) {
        count += cost.timeOfIteration(inner) * inner.limit();
      } else if (value.expr() instanceof Expr.Apply(Op op, List<Value> operands)) {
        int width = operands.stream().mapToInt(RotateLoops::width).max().orElse(1);
        count += SUMS_OF_PRODUCTS.contains(op) ? 2 * width : width;
      }
    }
    return count;
  }

  private static int width(Value value) {
    return value.type() instanceof Type.Image ? 1 : value.type().components();
  }

  private boolean isDivergent(Expr.Loop loop) {
    if (rates == null) {
      rates = Rates.of(roots);
    }
    return loop.leavesEarly() || !rates.rate(loop.count()).isUniform();
  }
}

package dev.cloudloom.shader.build;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses whether a loop tests its counter before each iteration or after it. A rasteriser that
 * masks its lanes, as llvmpipe does, leaves a loop only at the end of an iteration. A test at the
 * start thus costs it one more whole iteration, and one at the end costs a GPU nothing.
 */
final class LoopRotation {
  /** Where a loop compares its counter with its count. */
  enum CountTest {
    AT_START,
    AT_END,
    AT_BOTH
  }

  private final List<Value> roots;
  private final CostModel cost = new CostModel();
  private @Nullable Ranges ranges;
  private @Nullable Rates rates;

  LoopRotation(List<Value> roots) {
    this.roots = roots;
  }

  /**
   * A loop that pixels leave in different iterations keeps its test at the start. After a {@code
   * do}, llvmpipe and SwiftShader can both give a pixel values from its neighbour's later
   * iterations.
   */
  CountTest of(Expr.Loop loop) {
    if (!gainsByTestingAtEnd(loop)) {
      return CountTest.AT_START;
    }
    return isDivergent(loop) ? CountTest.AT_BOTH : CountTest.AT_END;
  }

  private boolean gainsByTestingAtEnd(Expr.Loop loop) {
    boolean few = loop.limit() <= Tuning.LLVMPIPE.mostUnrolledIterations();
    if (loop.leavesEarly() && !few) {
      // It seldom comes to its last iteration.
      return false;
    } else if (loop.count().literal() != null) {
      double work = loop.limit() * cost.timeOfIteration(loop);
      // A loop that the driver unrolls has no test left.
      return loop.limit() > 0 && !(few && work <= Tuning.LLVMPIPE.mostUnrolledWork());
    }
    if (ranges == null) {
      ranges = Ranges.of(roots);
    }
    return ranges.range(loop.count()).low() >= 1;
  }

  private boolean isDivergent(Expr.Loop loop) {
    if (rates == null) {
      rates = Rates.of(roots);
    }
    return loop.leavesEarly() || !rates.rate(loop.count()).isUniform();
  }
}

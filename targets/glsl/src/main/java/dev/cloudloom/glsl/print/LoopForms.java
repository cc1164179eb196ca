package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between {@code for} and {@code do}. A rasteriser that masks its lanes, as llvmpipe does,
 * leaves a loop only at the end of a turn. A test at the start thus costs it one more whole turn.
 */
final class LoopForms {
  /** Where a loop compares its counter with its count. */
  enum Test {
    AT_START,
    AT_END,
    AT_BOTH
  }

  /** Mesa unrolls a loop of a constant count within both of these, and no test is left. */
  private static final int FEW_TURNS = 32;

  private static final int LITTLE_WORK = 800;

  private final List<Value> roots;
  private final CostModel cost = new CostModel();
  private @Nullable Ranges ranges;
  private @Nullable Rates rates;

  LoopForms(List<Value> roots) {
    this.roots = roots;
  }

  /**
   * A loop that pixels leave in different turns keeps its test at the start. After a {@code do},
   * llvmpipe and SwiftShader can both give a pixel values from its neighbour's later turns.
   */
  Test of(Expr.Loop loop) {
    if (!gainsByTestingAtEnd(loop)) {
      return Test.AT_START;
    }
    return partsPixels(loop) ? Test.AT_BOTH : Test.AT_END;
  }

  private boolean gainsByTestingAtEnd(Expr.Loop loop) {
    boolean few = loop.limit() <= FEW_TURNS;
    if (loop.leavesEarly() && !few) {
      // It seldom comes to its last turn.
      return false;
    } else if (loop.count().literal() != null) {
      return loop.limit() > 0 && !(few && loop.limit() * cost.timeOfIteration(loop) <= LITTLE_WORK);
    }
    if (ranges == null) {
      ranges = Ranges.of(roots);
    }
    return ranges.range(loop.count()).low() >= 1;
  }

  private boolean partsPixels(Expr.Loop loop) {
    if (rates == null) {
      rates = Rates.of(roots);
    }
    return loop.leavesEarly() || !rates.rate(loop.count()).isUniform();
  }
}

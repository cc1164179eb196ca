package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.Effort;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between {@code for} and {@code do}. A rasteriser that masks its lanes, as llvmpipe does,
 * leaves a loop only at the end of a turn. A test at the start thus costs it one more whole turn.
 */
final class LoopForms {
  /** Mesa unrolls a loop of a constant count within both of these, and no test is left. */
  private static final int FEW_TURNS = 32;

  private static final int LITTLE_WORK = 800;

  private final List<Value> roots;
  private final Effort effort = new Effort();
  private @Nullable Ranges ranges;
  private @Nullable Rates rates;

  LoopForms(List<Value> roots) {
    this.roots = roots;
  }

  boolean testsAtEnd(Expr.Loop loop) {
    boolean few = loop.limit() <= FEW_TURNS;
    if (loop.leavesEarly() && !few) {
      // It seldom comes to its last turn.
      return false;
    } else if (readsArray(Walk.inside(loop.scope(), loop.body())) && partsPixels(loop)) {
      // After a `do`, SwiftShader has lost what a pixel read if it left before its neighbour.
      return false;
    } else if (loop.count().literal() != null) {
      return loop.limit() > 0 && !(few && loop.limit() * effort.ofTurn(loop) <= LITTLE_WORK);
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

  private static boolean readsArray(List<Value> values) {
    return values.stream()
        .flatMap(
            value ->
                value.expr() instanceof Expr.Call call
                    ? Walk.everything(call.function().results()).stream()
                    : Stream.of(value))
        .anyMatch(
            value -> value.operands().stream().anyMatch(it -> it.type() instanceof Type.Array));
  }
}

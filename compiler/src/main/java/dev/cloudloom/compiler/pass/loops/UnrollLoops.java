package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;

/**
 * A loop hides its counter from constant folding. This pass unrolls short loops of a constant
 * count, such as the octaves of a noise or the neighbours of a cell. Whatever depends only on the
 * counter then folds, and the iterations share their common work.
 *
 * <pre>{@code
 * before: repeat i in 2 carry (sum = 0) { next sum = sum + noise(p * exp2(i)) }
 * after:  0 + noise(p * exp2(0)) + noise(p * exp2(1))
 * }</pre>
 */
public final class UnrollLoops {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("unroll-loops", roots -> Unroller.unroll(roots, _ -> true));

  private UnrollLoops() {}
}

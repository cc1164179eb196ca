package dev.cloudloom.compiler.lanes;

import dev.cloudloom.compiler.ir.Arithmetic;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;

/**
 * The core primitives over arrays of bits. The common ones have a loop of their own, which the JIT
 * can vectorise; the rest go through {@link Arithmetic}.
 */
final class LaneArithmetic {
  private LaneArithmetic() {}

  /** Works on the first {@code n} lanes. A primitive ignores the operands that it does not have. */
  interface LaneOp {
    void run(int[] a, int[] b, int[] c, int[] out, int n);
  }

  /**
   * @param scalar what the first operand holds
   */
  static LaneOp of(Op op, Scalar scalar) {
    LaneOp own = scalar == Scalar.FLOAT ? FloatLoops.of(op) : IntegerLoops.of(op, scalar);
    return own != null
        ? own
        : (a, b, c, out, n) -> {
          for (int i = 0; i < n; i++) {
            out[i] = Arithmetic.evaluate(op, scalar, a[i], b[i], c[i]);
          }
        };
  }
}

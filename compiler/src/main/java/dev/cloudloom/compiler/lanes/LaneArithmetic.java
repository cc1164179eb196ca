package dev.cloudloom.compiler.lanes;

import dev.cloudloom.compiler.ir.Arithmetic;
import dev.cloudloom.compiler.ir.FusedMultiplyAdd;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import org.jspecify.annotations.Nullable;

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
    LaneOp own = scalar == Scalar.FLOAT ? onFloats(op) : onBits(op, scalar);
    return own != null
        ? own
        : (a, b, c, out, n) -> {
          for (int i = 0; i < n; i++) {
            out[i] = Arithmetic.evaluate(op, scalar, a[i], b[i], c[i]);
          }
        };
  }

  private static @Nullable LaneOp onFloats(Op op) {
    return switch (op) {
      case ADD ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(f(a[i]) + f(b[i]));
            }
          };
      case SUB ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(f(a[i]) - f(b[i]));
            }
          };
      case MUL ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(f(a[i]) * f(b[i]));
            }
          };
      case DIV ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(f(a[i]) / f(b[i]));
            }
          };
      case MIN ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(Math.min(f(a[i]), f(b[i])));
            }
          };
      case MAX ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(Math.max(f(a[i]), f(b[i])));
            }
          };
      case FMA ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(FusedMultiplyAdd.of(f(a[i]), f(b[i]), f(c[i])));
            }
          };
      case ABS ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] & Integer.MAX_VALUE;
            }
          };
      case FLOOR ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.floor(f(a[i])));
            }
          };
      case TO_INT ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = (int) f(a[i]);
            }
          };
      case LESS ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = f(a[i]) < f(b[i]) ? 1 : 0;
            }
          };
      case GREATER ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = f(a[i]) > f(b[i]) ? 1 : 0;
            }
          };
      case EQUAL ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = f(a[i]) == f(b[i]) ? 1 : 0;
            }
          };
      case EXP ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.exp(f(a[i])));
            }
          };
      case POW ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.pow(f(a[i]), f(b[i])));
            }
          };
      case SIN ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.sin(f(a[i])));
            }
          };
      case COS ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.cos(f(a[i])));
            }
          };
      default -> null;
    };
  }

  private static @Nullable LaneOp onBits(Op op, Scalar scalar) {
    long mask = scalar == Scalar.UINT ? 0xffffffffL : -1;
    return switch (op) {
      case SELECT ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = c[i] ^ ((b[i] ^ c[i]) & -a[i]);
            }
          };
      case ADD ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] + b[i];
            }
          };
      case MUL ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] * b[i];
            }
          };
      case AND ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] & b[i];
            }
          };
      case XOR ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] ^ b[i];
            }
          };
      case SHIFT_LEFT ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] << b[i];
            }
          };
      case TO_INT, TO_UINT, BITS_FLOAT -> (a, _, _, out, n) -> System.arraycopy(a, 0, out, 0, n);
      case SHIFT_RIGHT ->
          scalar == Scalar.INT
              ? null
              : (a, b, c, out, n) -> {
                for (int i = 0; i < n; i++) {
                  out[i] = a[i] >>> b[i];
                }
              };
      case TO_FLOAT ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) (a[i] & mask));
            }
          };
      default -> null;
    };
  }

  private static float f(int bits) {
    return Float.intBitsToFloat(bits);
  }

  private static int bits(float number) {
    return Float.floatToRawIntBits(number);
  }
}

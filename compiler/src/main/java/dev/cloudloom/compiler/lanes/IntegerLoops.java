package dev.cloudloom.compiler.lanes;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.lanes.LaneArithmetic.LaneOp;
import org.jspecify.annotations.Nullable;

/** The loops of the common primitives on integers and bools. */
final class IntegerLoops {
  private IntegerLoops() {}

  static @Nullable LaneOp of(Op op, Scalar scalar) {
    long mask = scalar == Scalar.UINT ? 0xffffffffL : -1;
    // Flipping this bit gives unsigned numbers the order of signed ones.
    int sign = scalar == Scalar.UINT ? Integer.MIN_VALUE : 0;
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
              ? (a, b, c, out, n) -> {
                for (int i = 0; i < n; i++) {
                  out[i] = a[i] >> b[i];
                }
              }
              : (a, b, c, out, n) -> {
                for (int i = 0; i < n; i++) {
                  out[i] = a[i] >>> b[i];
                }
              };
      case TO_FLOAT ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = Float.floatToRawIntBits((float) (a[i] & mask));
            }
          };
      case SUB ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] - b[i];
            }
          };
      case OR ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] | b[i];
            }
          };
      case MIN ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = Math.min(a[i] ^ sign, b[i] ^ sign) ^ sign;
            }
          };
      case MAX ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = Math.max(a[i] ^ sign, b[i] ^ sign) ^ sign;
            }
          };
      case LESS ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = (a[i] ^ sign) < (b[i] ^ sign) ? 1 : 0;
            }
          };
      case EQUAL ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = a[i] == b[i] ? 1 : 0;
            }
          };
      case REM ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = b[i] == 0 ? 0 : (int) ((a[i] & mask) % (b[i] & mask));
            }
          };
      default -> null;
    };
  }
}

package dev.cloudloom.compiler.lanes;

import dev.cloudloom.compiler.ir.FusedMultiplyAdd;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.lanes.LaneArithmetic.LaneOp;
import org.jspecify.annotations.Nullable;

/** The loops of the common primitives on floats. */
final class FloatLoops {
  private FloatLoops() {}

  static @Nullable LaneOp of(Op op) {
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
      case ROUND ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.rint(f(a[i])));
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
      case NEG ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits(-f(a[i]));
            }
          };
      case SQRT ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = bits((float) Math.sqrt(f(a[i])));
            }
          };
      case LESS_EQUAL ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = f(a[i]) <= f(b[i]) ? 1 : 0;
            }
          };
      case GREATER_EQUAL ->
          (a, b, c, out, n) -> {
            for (int i = 0; i < n; i++) {
              out[i] = f(a[i]) >= f(b[i]) ? 1 : 0;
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

package dev.cloudloom.compiler.ir;

/**
 * {@link Math#fma(float, float, float)} at a usable speed on any processor. Without the
 * instruction, as in many virtual machines, the JDK computes it with {@code BigDecimal}.
 */
public final class FusedMultiplyAdd {
  /**
   * Detects the instruction: it keeps a NaN's low bits, and the JDK's software fallback drops them.
   */
  private static final boolean IN_HARDWARE =
      (Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(-1), 1, 0)) & 1) != 0;

  private FusedMultiplyAdd() {}

  /** {@code a * b + c}, rounded once. */
  public static float of(float a, float b, float c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : emulated(a, b, c);
  }

  /**
   * The product is exact in a double. The sum is rounded to odd, which leaves the rounding to a
   * float the same as that of the exact sum.
   */
  static float emulated(float a, float b, float c) {
    double product = (double) a * b;
    double sum = product + c;
    double fromC = sum - product;
    double error = (product - (sum - fromC)) + (c - fromC);
    long bits = Double.doubleToRawLongBits(sum);
    if ((bits & 1) == 0 && Math.abs(error) > 0) {
      bits += (error > 0) == (sum > 0) ? 1 : -1;
    }
    return (float) Double.longBitsToDouble(bits);
  }
}

/** Exact sines, a lane at a time. */
final class Sines extends ExactSines {
  static void of(
      float[] floats, int from, int to, int count, boolean cosine, double[] scratch) {
    double phase = cosine ? 0.5 : 0;
    for (int i = 0; i < count; i++) {
      double angle = floats[from + i];
      double rounded = angle * (1 / Math.PI) + phase + TO_WHOLE;
      double halfTurns = rounded - TO_WHOLE - phase;
      double x = fma(halfTurns, -PI_LOW, fma(halfTurns, -PI_HIGH, angle));
      long sign = Double.doubleToRawLongBits(rounded) << 63;
      scratch[i] = Double.longBitsToDouble(Double.doubleToRawLongBits(x) ^ sign);
    }
    for (int i = 0; i < count; i++) {
      double x = scratch[i];
      double x2 = x * x;
      double terms = fma(fma(fma(fma(x2, X11, X9), x2, X7), x2, X5), x2, X3);
      floats[to + i] = (float) fma(terms, x2 * x, x);
    }
    mendLarge(floats, from, to, count, cosine);
  }

  private static double fma(double a, double b, double c) {
    return FloatMath.FUSED ? Math.fma(a, b, c) : a * b + c;
  }
}

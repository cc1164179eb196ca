package dev.cloudloom.tuner;

import java.util.Arrays;
import java.util.Optional;

/** How far a pattern slides from one picture to the next, in pixels, found by cross-correlation. */
record ImageShift(double x, double y) {
  /** Smaller shifts are measured too coarsely. */
  private static final int SMALLEST = 2;

  private static final int LARGEST = 12;

  /** Of steps that differ by this factor, at least one gives a shift that can be measured. */
  static final double USEFUL_RATIO = 2.5;

  private static final double LEAST_CORRELATION = 0.5;

  /**
   * Compares the change from the first picture to the second with that from the second to the
   * third. What stands still, such as the sun and the sky's gradient, is in neither change.
   *
   * @param side of the square pictures, whose pixels are ARGB
   * @return empty if nothing slides, or it does so too little or too far
   */
  static Optional<ImageShift> between(int side, int[] first, int[] second, int[] third) {
    double[] before = change(first, second);
    double[] after = change(second, third);
    int bestX = 0;
    int bestY = 0;
    double best = LEAST_CORRELATION;
    for (int y = -LARGEST; y <= LARGEST; y++) {
      for (int x = -LARGEST; x <= LARGEST; x++) {
        double match = correlation(side, before, after, x, y);
        if (match > best) {
          best = match;
          bestX = x;
          bestY = y;
        }
      }
    }
    int longer = Math.max(Math.abs(bestX), Math.abs(bestY));
    if (longer < SMALLEST || longer == LARGEST) {
      return Optional.empty();
    }
    double left = correlation(side, before, after, bestX - 1, bestY);
    double right = correlation(side, before, after, bestX + 1, bestY);
    double above = correlation(side, before, after, bestX, bestY - 1);
    double below = correlation(side, before, after, bestX, bestY + 1);
    return Optional.of(
        new ImageShift(bestX + peak(left, best, right), bestY + peak(above, best, below)));
  }

  /** Whether two measurements agree to within a quarter. */
  boolean isNear(ImageShift other) {
    return Math.hypot(x - other.x, y - other.y) < Math.hypot(x, y) / 4;
  }

  /** Where the parabola through three values at -1, 0 and 1 is highest. */
  private static double peak(double low, double middle, double high) {
    return (high - low) / (2 * Math.max(2 * middle - low - high, 1e-9));
  }

  private static double[] change(int[] from, int[] to) {
    double[] change = new double[from.length];
    Arrays.setAll(change, i -> brightness(to[i]) - brightness(from[i]));
    return change;
  }

  private static int brightness(int argb) {
    return (argb >> 16 & 255) + (argb >> 8 & 255) + (argb & 255);
  }

  /** From -1 to 1, over the part where the two overlap once the second is shifted back. */
  private static double correlation(int side, double[] a, double[] b, int shiftX, int shiftY) {
    double product = 0;
    double squaresA = 0;
    double squaresB = 0;
    for (int y = Math.max(0, -shiftY); y < Math.min(side, side - shiftY); y++) {
      for (int x = Math.max(0, -shiftX); x < Math.min(side, side - shiftX); x++) {
        double here = a[y * side + x];
        double there = b[(y + shiftY) * side + x + shiftX];
        product += here * there;
        squaresA += here * here;
        squaresB += there * there;
      }
    }
    return product / Math.max(Math.sqrt(squaresA * squaresB), 1);
  }
}

package dev.cloudloom.render.score;

import dev.cloudloom.render.Picture;

/**
 * Compares pictures by their red, green and blue, in levels of 255. Each is first laid over mid
 * grey, so that a wrong alpha counts, and the colour of a clear pixel does not.
 */
public final class ImageMetrics {
  /** The score of equal pictures, since JSON has no infinity. */
  public static final double IDENTICAL_DB = 99;

  private static final int CHANNELS = 3;
  private static final double BACKGROUND = 128;

  private ImageMetrics() {}

  /** The peak signal-to-noise ratio, for a mean squared error. */
  public static double decibels(double meanSquaredError) {
    return Math.min(IDENTICAL_DB, 10 * Math.log10(255 * 255 / meanSquaredError));
  }

  public static double meanSquaredError(Picture a, Picture b) {
    return meanSquare(a, (pixel, channel) -> level(a, pixel, channel) - level(b, pixel, channel));
  }

  /** The mean square of the steps to the next pixel across and down. Blur lowers it. */
  public static double meanSquaredGradient(Picture picture) {
    int width = picture.width();
    int pixels = picture.argb().length;
    return meanSquare(
            picture,
            (i, c) -> (i + 1) % width == 0 ? 0 : level(picture, i + 1, c) - level(picture, i, c))
        + meanSquare(
            picture,
            (i, c) ->
                i + width >= pixels ? 0 : level(picture, i + width, c) - level(picture, i, c));
  }

  /**
   * How differently two sequences change from one frame to the next. A steady error adds nothing to
   * it, while shimmer, popping and a frozen picture do.
   */
  public static double meanSquaredFlicker(Picture a, Picture nextA, Picture b, Picture nextB) {
    return meanSquare(
        a, (i, c) -> level(nextA, i, c) - level(a, i, c) - (level(nextB, i, c) - level(b, i, c)));
  }

  private interface Difference {
    double at(int pixel, int channel);
  }

  private static double meanSquare(Picture shape, Difference difference) {
    double sum = 0;
    for (int pixel = 0; pixel < shape.argb().length; pixel++) {
      for (int channel = 0; channel < CHANNELS; channel++) {
        double each = difference.at(pixel, channel);
        sum += each * each;
      }
    }
    return sum / CHANNELS / shape.argb().length;
  }

  private static double level(Picture picture, int pixel, int channel) {
    int argb = picture.argb()[pixel];
    return BACKGROUND + ((argb >> (8 * channel) & 255) - BACKGROUND) * (argb >>> 24) / 255;
  }
}

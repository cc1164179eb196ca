package dev.cloudloom.export.manual;

import dev.cloudloom.render.Picture;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Shows a square of RGBA floats, whatever their range. */
final class Plot {
  private static final int LINE = 0xffffa030;

  private record Extent(double low, double high) {}

  private Plot() {}

  static boolean isFlat(float[] rgba) {
    return IntStream.range(4, rgba.length).allMatch(i -> rgba[i] == rgba[i % 4]);
  }

  /** Grey from zero up and blue from zero down, with a curve on top if only x matters. */
  static Picture ofNumbers(float[] rgba, int size) {
    Extent range = range(rgba);
    double reach = Math.max(range.high(), -range.low());
    double scale = reach == 0 || (range.low() >= 0 && reach <= 1 && reach > 0.2) ? 1 : reach;
    Picture picture = new Picture(size, size);
    for (int i = 0; i < size * size; i++) {
      double value = rgba[i * 4] / scale;
      double blue = Math.sqrt(Math.abs(value));
      picture.argb()[i] =
          value >= 0 ? argb(value, value, value, 1) : argb(0.15 * blue, 0.45 * blue, blue, 1);
    }
    int row = size * 4;
    if (Arrays.equals(rgba, 0, rgba.length - row, rgba, row, rgba.length)
        && range.high() - range.low() > scale / 100) {
      curve(picture, rgba, range);
    }
    return picture;
  }

  /** Shows colours unchanged, unless some are negative: then zero is mid grey. */
  static Picture ofColors(float[] rgba, int size) {
    Extent range = range(rgba);
    boolean signed = range.low() < -0.05;
    double reach = Math.max(range.high(), -range.low());
    double gain = signed ? 0.5 / reach : reach > 4 ? 1 / reach : 1;
    double zero = signed ? 0.5 : 0;
    Picture picture = new Picture(size, size);
    Arrays.setAll(
        picture.argb(),
        i ->
            argb(
                rgba[i * 4] * gain + zero,
                rgba[i * 4 + 1] * gain + zero,
                rgba[i * 4 + 2] * gain + zero,
                rgba[i * 4 + 3]));
    return overSky(picture);
  }

  /** White clouds would not show on a white page. */
  static Picture overSky(Picture picture) {
    Picture opaque = new Picture(picture.width(), picture.height());
    for (int i = 0; i < opaque.argb().length; i++) {
      double down = (double) i / opaque.argb().length;
      int pixel = picture.argb()[i];
      opaque.argb()[i] =
          argb(
              over(pixel, 16, 0.24 + 0.36 * down),
              over(pixel, 8, 0.47 + 0.29 * down),
              over(pixel, 0, 0.80 + 0.12 * down),
              1);
    }
    return opaque;
  }

  private static double over(int pixel, int shift, double behind) {
    return behind + ((pixel >> shift & 255) / 255.0 - behind) * (pixel >>> 24) / 255;
  }

  private static void curve(Picture picture, float[] rgba, Extent range) {
    int size = picture.width();
    int previous = -1;
    for (int x = 0; x < size; x++) {
      double height = (rgba[x * 4] - range.low()) / (range.high() - range.low());
      int y = Math.clamp(Math.round((1 - height) * size * 0.86 + size * 0.06), 0, size - 2);
      int from = previous < 0 ? y : previous;
      for (int row = Math.min(from, y); row <= Math.max(from, y) + 1; row++) {
        picture.argb()[row * size + x] = LINE;
      }
      previous = y;
    }
  }

  /** Without the extremes, so that a pole or the sun does not turn all else black. */
  private static Extent range(float[] rgba) {
    double[] sorted =
        IntStream.range(0, rgba.length)
            .filter(i -> i % 4 != 3)
            .mapToDouble(i -> rgba[i])
            .sorted()
            .toArray();
    int extremes = sorted.length / 30;
    return new Extent(sorted[extremes], sorted[sorted.length - 1 - extremes]);
  }

  private static int argb(double red, double green, double blue, double alpha) {
    return Picture.pack((float) red, (float) green, (float) blue, (float) alpha);
  }
}

package dev.cloudloom.editor.preview;

import dev.cloudloom.render.Picture;
import dev.cloudloom.render.score.ImageMetrics;
import java.util.Arrays;

/**
 * Where two pictures differ.
 *
 * @param heat black where they agree, through red and yellow to white at a difference of 32 in 255
 * @param decibels the peak signal-to-noise ratio, as {@code cloudloom bench --live} scores it
 */
record PictureDifference(Picture heat, double decibels) {
  private static final float WHITE_AT = 32 / 255f;

  /**
   * @param exact the pixels that {@code grid} picks from the whole picture
   */
  static PictureDifference between(Picture whole, Picture exact, SampleGrid grid) {
    int columns = exact.width();
    var picked = new Picture(columns, exact.height());
    Arrays.setAll(
        picked.argb(),
        i ->
            whole.argb(
                Math.min(grid.x(i % columns), whole.width() - 1),
                Math.min(grid.y(i / columns), whole.height() - 1)));
    var heat = new Picture(columns, exact.height());
    Arrays.setAll(heat.argb(), i -> heat(picked.argb()[i], exact.argb()[i]));
    return new PictureDifference(
        heat, ImageMetrics.decibels(ImageMetrics.meanSquaredError(picked, exact)));
  }

  private static int heat(int a, int b) {
    float largest = Math.abs((a >>> 24) - (b >>> 24)) / 255f;
    for (int shift = 0; shift < 24; shift += 8) {
      largest = Math.max(largest, Math.abs(premultiplied(a, shift) - premultiplied(b, shift)));
    }
    float ramp = 3 * largest / WHITE_AT;
    return Picture.pack(ramp, ramp - 1, ramp - 2, 1);
  }

  /** A colour that cannot be seen is no difference. */
  private static float premultiplied(int argb, int shift) {
    return (argb >> shift & 255) * (argb >>> 24) / (255f * 255f);
  }
}

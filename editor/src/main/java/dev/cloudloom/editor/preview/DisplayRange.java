package dev.cloudloom.editor.preview;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * Maps numbers to greys for display: {@code low} is black and {@code high} is white.
 *
 * @param depth how far along the view a 3D field is sliced; see {@link
 *     dev.cloudloom.compiler.CapturedValues#DEPTH}
 */
public record DisplayRange(double low, double high, double depth) {
  public static final DisplayRange UNIT = new DisplayRange(0, 1, 0);

  /** Noise and sums of noise stray this far from 0..1, and are best seen as they are. */
  private static final double SLACK = 0.3;

  /** Below this a picture would be all but black. */
  private static final double FAINT = 0.1;

  /** From beside the camera to the far side of a sky of clouds in metres. */
  private static final List<Double> DEPTHS = List.of(0.0, 10.0, 300.0, 2000.0, 6000.0, 20000.0);

  /** The nearest depth at which a field varies about as much as anywhere. */
  static double depth(DoubleFunction<double[]> samples) {
    List<Double> spreads = DEPTHS.stream().map(depth -> spread(samples.apply(depth))).toList();
    double enough = Collections.max(spreads) / 2;
    return DEPTHS.get(
        IntStream.range(0, DEPTHS.size())
            .filter(i -> spreads.get(i) >= enough)
            .findFirst()
            .orElse(0));
  }

  private static double spread(double[] samples) {
    double mean = Arrays.stream(samples).average().orElse(0);
    return Arrays.stream(samples).map(sample -> Math.abs(sample - mean)).average().orElse(0);
  }

  /** A range of round numbers that holds some samples, so that a small edit does not change it. */
  static DisplayRange around(double[] samples, double depth) {
    double low = Arrays.stream(samples).min().orElse(0);
    double high = Arrays.stream(samples).max().orElse(0);
    if (low >= -SLACK * high && high < 1 + SLACK && (high > FAINT || low == high)) {
      return new DisplayRange(0, 1, depth);
    }
    double step = Math.pow(10, Math.floor(Math.log10(low < high ? high - low : Math.abs(high))));
    double bottom = Math.floor(low / step) * step;
    return new DisplayRange(bottom, Math.max(Math.ceil(high / step) * step, bottom + step), depth);
  }

  /** A caption such as {@code -1 … 1}; empty for 0..1 at depth 0. */
  public String words() {
    return ((low == 0 && high == 1 ? "" : digits(low) + " … " + digits(high))
            + (depth == 0 ? "" : "  " + digits(depth) + " away"))
        .strip();
  }

  /** A number to four figures. */
  static String digits(double number) {
    if (!Double.isFinite(number)) {
      return Double.toString(number);
    }
    double size = Math.abs(number);
    int figures = size >= 1e4 && size < 1e7 ? 7 : 4;
    BigDecimal rounded =
        new BigDecimal(number).round(new MathContext(figures)).stripTrailingZeros();
    return size >= 1e7 || size < 1e-4
        ? rounded.toString().replace("E+", "e").replace('E', 'e')
        : rounded.toPlainString();
  }
}

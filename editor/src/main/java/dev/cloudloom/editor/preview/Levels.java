package dev.cloudloom.editor.preview;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;

/** The numbers that are shown as black and as white. */
public record Levels(double low, double high) {
  public static final Levels UNIT = new Levels(0, 1);

  /** Noise and sums of noise stray this far from 0..1, and are best seen as they are. */
  private static final double SLACK = 0.3;

  /** Round numbers about some samples, so that a small change to a graph does not move them. */
  static Levels around(DoubleSummaryStatistics samples) {
    double low = samples.getMin();
    double high = samples.getMax();
    if (low > high || (low >= -SLACK * high && high < 1 + SLACK)) {
      return UNIT;
    }
    double step = Math.pow(10, Math.floor(Math.log10(low < high ? high - low : Math.abs(high))));
    double bottom = Math.floor(low / step) * step;
    return new Levels(bottom, Math.max(Math.ceil(high / step) * step, bottom + step));
  }

  /** Nothing for 0..1. */
  public String words() {
    return equals(UNIT) ? "" : digits(low) + " … " + digits(high);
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

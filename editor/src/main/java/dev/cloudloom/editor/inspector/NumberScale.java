package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * How dragging and typing change one number.
 *
 * @param range null if it has none
 */
record NumberScale(Scalar scalar, Parameter.@Nullable Range range) {
  /** How far along its slider a number is, from 0 to 1. */
  double share(double number) {
    return range == null
        ? 0
        : Math.clamp((number - range.low()) / (range.high() - range.low()), 0, 1);
  }

  /**
   * A number after a drag. The whole bar is the range, or else about twice the number's size.
   *
   * @param bars how far the pointer went, in lengths of the bar
   * @param fine whether to go a tenth as far, with one more digit
   */
  double dragged(double start, double bars, boolean fine) {
    double span = span(start) / (fine ? 10 : 1);
    double moved = rounded(start + bars * span, span);
    // A slider's hint stops a drag, but does not pull in a number that was typed beyond it.
    return clamped(
        range == null
            ? moved
            : Math.clamp(moved, Math.min(range.low(), start), Math.max(range.high(), start)));
  }

  double stepped(double number, int steps) {
    return scalar == Scalar.FLOAT ? dragged(number, steps / 100.0, false) : clamped(number + steps);
  }

  /** Empty if the text is no number. */
  OptionalDouble typed(String text) {
    String plain = text.strip().replace(',', '.');
    if (!plain.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
        || !Float.isFinite(Float.parseFloat(plain))) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(clamped(Double.parseDouble(plain)));
  }

  private double span(double start) {
    return range != null
        ? range.high() - range.low()
        : scalar != Scalar.FLOAT
            ? Math.max(20, Math.abs(start))
            : start == 0 ? 2 : 2 * Math.abs(start);
  }

  private static double rounded(double number, double span) {
    return new BigDecimal(number)
        .setScale((int) Math.ceil(-Math.log10(span / 200)), RoundingMode.HALF_UP)
        .doubleValue();
  }

  /** A number clamped to its {@code in} range and to what its type can hold. */
  private double clamped(double number) {
    double within =
        range != null && range.binding() ? Math.clamp(number, range.low(), range.high()) : number;
    return switch (scalar) {
      case FLOAT -> Math.clamp(within, -Float.MAX_VALUE, Float.MAX_VALUE);
      case INT -> Math.clamp(Math.rint(within), -Integer.MAX_VALUE, Integer.MAX_VALUE);
      case UINT, BOOL -> Math.clamp(Math.rint(within), 0, 0x1p32 - 1);
    };
  }
}

package dev.cloudloom.kernel.pass;

import static dev.cloudloom.compiler.ir.Op.ABS;
import static dev.cloudloom.compiler.ir.Op.ADD;
import static dev.cloudloom.compiler.ir.Op.BITS_FLOAT;
import static dev.cloudloom.compiler.ir.Op.DIV;
import static dev.cloudloom.compiler.ir.Op.FLOAT_BITS;
import static dev.cloudloom.compiler.ir.Op.FMA;
import static dev.cloudloom.compiler.ir.Op.GREATER;
import static dev.cloudloom.compiler.ir.Op.LESS;
import static dev.cloudloom.compiler.ir.Op.MAX;
import static dev.cloudloom.compiler.ir.Op.MIN;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.SELECT;
import static dev.cloudloom.compiler.ir.Op.SHIFT_LEFT;
import static dev.cloudloom.compiler.ir.Op.SHIFT_RIGHT;
import static dev.cloudloom.compiler.ir.Op.SUB;
import static dev.cloudloom.compiler.ir.Op.TO_FLOAT;
import static dev.cloudloom.compiler.ir.Op.TO_INT;
import static dev.cloudloom.compiler.ir.Op.TO_UINT;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.ir.Arithmetic;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;

/**
 * Sines, exponentials, logarithms and angles in plain arithmetic, within the bounds of
 * docs/numbers.md. Each reduces its argument, then evaluates a minimax polynomial, listed from its
 * constant term up. The bounds hold whether or not the processor fuses a multiply and an add.
 */
final class Polynomials {
  /** Adding this rounds a float below 2^22 to a whole number, and leaves that in the low bits. */
  private static final double ROUNDER = 0x1.8p23;

  private static final double LN_2 = StrictMath.log(2);

  /** 2^x on -0.5..0.5. */
  private static final double[] EXP2 = {
    1, 0.693146978, 0.240222421, 0.0555073381, 0.00967151393, 0.00132647084
  };

  /** e^x, for x within half of ln 2. */
  private static final double[] EXP = {
    1, 0.999999706, 0.499991482, 0.166676378, 0.0418981029, 0.00829027189
  };

  /** log2(1 + x) / x, for 1 + x within a factor of sqrt 2 of 1. */
  private static final double[] LOG2 = {
    1.44269496,
    -0.721352794,
    0.480923193,
    -0.360239224,
    0.287100235,
    -0.248884643,
    0.234030932,
    -0.145767949
  };

  /** (atan x - x) / x^3 in powers of x^2, on 0..1. */
  private static final double[] ATAN = {
    -0.333253916, 0.198618197, -0.133986558, 0.0821651472, -0.0355176693, 0.00737329743
  };

  /** (sin x - x) / x^3 in powers of x^2, a little beyond a quarter turn. It never passes 1. */
  private static final double[] SINE = {-0.166666569, 0.00833301222, -1.98062478e-4, 2.5988898e-6};

  /** Parts that sum to pi. All but the last have 8 bits, so 16 bits of a count multiply exactly. */
  private static final double[] PI_PARTS = {3.140625, 0x1.fcp-11, Math.PI - 3.140625 - 0x1.fcp-11};

  private static final double[] LN_2_PARTS = {0x1.62e4p-1, LN_2 - 0x1.62e4p-1};

  private static final Interval REDUCED_ANGLES =
      new Interval(-Arithmetic.LARGEST_ANGLE, Arithmetic.LARGEST_ANGLE);

  private final Builder ir;

  Polynomials(Builder ir) {
    this.ir = ir;
  }

  /** Holds a value to a range, unless it is known to be there. */
  Value clamp(Value x, Interval known, double low, double high) {
    Value raised = known.low() < low ? op(MAX, x, low) : x;
    return known.high() > high ? op(MIN, raised, high) : raised;
  }

  Value exp2(Value exponent, Interval known) {
    Value x = clamp(exponent, known, -126, 128);
    Value rounded = ir.name(op(ADD, x, ROUNDER + 126), "rounded");
    Value rest = ir.name(ir.apply(SUB, x, op(SUB, rounded, ROUNDER + 126)), "rest");
    return scaled(rest, EXP2, rounded);
  }

  Value exp(Value exponent, Interval known) {
    Value x = clamp(exponent, known, -87.3, 88.8);
    Value rounded = ir.name(fma(x, 1 / LN_2, ir.number(ROUNDER + 126)), "rounded");
    return scaled(reduced(x, op(SUB, rounded, ROUNDER + 126), LN_2_PARTS), EXP, rounded);
  }

  /**
   * The polynomial times 2^n, from n + 126 in the low bits. Those are the exponent of 2^(n-1),
   * which is still finite for n = 128, and zero rather than denormal at the other end.
   */
  private Value scaled(Value rest, double[] terms, Value rounded) {
    Value half = ir.apply(BITS_FLOAT, op(SHIFT_LEFT, ir.apply(FLOAT_BITS, rounded), 23));
    return ir.apply(MUL, polynomial(rest, terms, 2), half);
  }

  /** The logarithm to the base in which 2 has the logarithm {@code unit}. */
  private Value logarithm(Value x, double unit) {
    Value bits = ir.apply(TO_INT, ir.apply(FLOAT_BITS, x));
    Value shifted = op(SUB, bits, Float.floatToRawIntBits((float) Math.sqrt(0.5)));
    Value exponent = ir.name(op(SHIFT_RIGHT, shifted, 23), "exponent");
    Value mantissa = ir.apply(TO_UINT, ir.apply(SUB, bits, op(SHIFT_LEFT, exponent, 23)));
    Value rest = ir.name(op(SUB, ir.apply(BITS_FLOAT, mantissa), 1), "rest");
    Value whole = ir.apply(TO_FLOAT, exponent);
    return ir.apply(
        FMA, polynomial(rest, LOG2, unit), rest, unit == 1 ? whole : op(MUL, whole, unit));
  }

  Value log2(Value x) {
    return logarithm(x, 1);
  }

  Value log(Value x) {
    return logarithm(x, LN_2);
  }

  Value pow(Value base, Interval bases, Value exponent, Interval exponents) {
    // Between these, no exponent from 0 to 1 can leave the range of a float.
    boolean mild = new Interval(1e-30, 1e30).contains(bases) && Math.abs(exponents.low()) <= 1;
    Interval product = mild && exponents.high() <= 1 ? new Interval(-100, 100) : Interval.ALL;
    Value power = exp2(ir.apply(MUL, log2(base), exponent), product);
    return bases.low() > 0 ? power : ir.apply(SELECT, op(GREATER, base, 0), power, ir.number(0));
  }

  /** Takes out the nearest count of half turns. A cosine is a quarter turn further on. */
  Value sine(Value angle, Interval known, boolean cosine) {
    Value x = REDUCED_ANGLES.contains(known) ? angle : ir.apply(Op.REDUCE_ANGLE, angle);
    Value sum = fma(x, 1 / Math.PI, ir.number(cosine ? 0.5 : ROUNDER));
    Value rounded = ir.name(cosine ? op(ADD, sum, ROUNDER) : sum, "rounded");
    Value whole = op(SUB, rounded, ROUNDER);
    Value size = odd(reduced(x, cosine ? op(SUB, whole, 0.5) : whole, PI_PARTS), SINE);
    // Each half turn flips the sign.
    Value sign = op(SHIFT_LEFT, ir.apply(FLOAT_BITS, rounded), 31);
    return ir.apply(BITS_FLOAT, ir.apply(Op.XOR, ir.apply(FLOAT_BITS, size), sign));
  }

  Value atan2(Value y, Value x) {
    Value across = ir.apply(ABS, x);
    Value up = ir.apply(ABS, y);
    Value slope = ir.apply(DIV, ir.apply(MIN, across, up), ir.apply(MAX, across, up));
    Value octant = odd(ir.name(slope, "slope"), ATAN);
    Value quadrant = mirrored(ir.apply(GREATER, up, across), Math.PI / 2, octant);
    Value half = mirrored(op(LESS, x, 0), Math.PI, quadrant);
    return ir.apply(SELECT, op(LESS, y, 0), ir.apply(NEG, half), half);
  }

  private Value mirrored(Value condition, double whole, Value angle) {
    return ir.apply(SELECT, condition, ir.apply(SUB, ir.number(whole), angle), angle);
  }

  /** {@code x - count * unit}, with the unit in parts so that only the last product is rounded. */
  private Value reduced(Value x, Value count, double[] unit) {
    Value rest = x;
    for (double part : unit) {
      rest = fma(count, -part, rest);
    }
    return ir.name(rest, "rest");
  }

  private Value odd(Value x, double[] terms) {
    Value square = ir.name(ir.apply(MUL, x, x), "square");
    return ir.apply(FMA, polynomial(square, terms, 1), ir.apply(MUL, square, x), x);
  }

  private Value polynomial(Value x, double[] terms, double scale) {
    int last = terms.length - 1;
    Value sum = fma(x, terms[last] * scale, ir.number(terms[last - 1] * scale));
    for (int i = last - 2; i >= 0; i--) {
      sum = ir.apply(FMA, sum, x, ir.number(terms[i] * scale));
    }
    return sum;
  }

  private Value fma(Value a, double b, Value c) {
    return ir.apply(FMA, a, ir.constant(Type.FLOAT, b), c);
  }

  Value op(Op op, Value a, double b) {
    return ir.apply(op, a, ir.constant(a.type(), b));
  }
}

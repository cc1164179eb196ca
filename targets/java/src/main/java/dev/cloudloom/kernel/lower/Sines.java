package dev.cloudloom.kernel.lower;

import static dev.cloudloom.compiler.ir.Op.ADD;
import static dev.cloudloom.compiler.ir.Op.BITS_FLOAT;
import static dev.cloudloom.compiler.ir.Op.FLOAT_BITS;
import static dev.cloudloom.compiler.ir.Op.FMA;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.SHIFT_LEFT;
import static dev.cloudloom.compiler.ir.Op.SUB;
import static dev.cloudloom.compiler.ir.Op.XOR;
import static dev.cloudloom.kernel.lower.Polynomials.ROUNDER;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Value;

/**
 * Sines and cosines in plain arithmetic: a quick one for curves, and one for hashes, in which the
 * last bit decides the picture. That one carries each step's rounding error along as a second
 * float, and so is correctly rounded 98 times in 100.
 */
final class Sines {
  /** (sin x - x) / x^3 in powers of x^2, a little beyond a quarter turn. */
  private static final double[] QUICK = {
    -0.166666569, 0.00833301222, -1.98062478e-4, 2.59923971e-6
  };

  /** The same for hashes. Each term was fitted after those before it had been rounded to floats. */
  private static final double FINE_FIRST = -0.16666667;

  private static final double[] FINE_REST = {
    0.008333348, -1.9842603e-4, 2.7599958e-6, -2.5024686e-8
  };

  /** Three floats whose sum is pi. */
  private static final double[] PI = {(float) Math.PI, -8.742278e-8, -3.430249e-15};

  /** Adding this rounds a count of turns to a multiple of 2^12. */
  private static final double COARSE_ROUNDER = 0x1.8p35;

  /** Angles that hold no such multiple. */
  private static final Interval FEW_TURNS = new Interval(-12_000, 12_000);

  /** A number, and what rounding it to a float left over. */
  private record Pair(Value high, Value low) {}

  private final Builder ir;
  private final Polynomials math;

  Sines(Builder ir, Polynomials math) {
    this.ir = ir;
    this.math = math;
  }

  Value quick(Value x, boolean cosine) {
    Value rounded = halfTurns(x, cosine);
    return signed(math.odd(math.reduced(x, count(rounded, cosine), Math.PI), QUICK), rounded);
  }

  Value fine(Value x, Interval known, boolean cosine) {
    Pair angle = FEW_TURNS.contains(known) ? new Pair(x, ir.number(0)) : withFewTurns(x);
    Value rounded = halfTurns(angle.high(), cosine);
    Value count = count(rounded, cosine);
    Value exact = math.fma(count, -PI[0], angle.high());
    Value tail = math.fma(count, -PI[1], angle.low());
    Value rest = ir.name(ir.apply(ADD, exact, tail), "rest");
    return signed(near(new Pair(rest, ir.apply(ADD, ir.apply(SUB, exact, rest), tail))), rounded);
  }

  /** A coarse count of turns has so few bits that taking it out is exact, for angles up to 2^34. */
  private Pair withFewTurns(Value x) {
    Value rounded = math.fma(x, 0.5 / Math.PI, ir.number(COARSE_ROUNDER));
    Value turns = ir.name(math.op(SUB, rounded, COARSE_ROUNDER), "turns");
    Value exact = math.fma(turns, -2 * PI[0], x);
    // Not fused: were the terms to cancel, the sum's low bits could not be told from its error.
    Value high = ir.apply(ADD, exact, math.op(MUL, turns, -2 * PI[1]));
    Value low = math.fma(turns, -2 * PI[1], ir.apply(SUB, exact, high));
    return new Pair(high, math.fma(turns, -2 * PI[2], low));
  }

  /** The sine of an angle within a quarter turn. */
  private Value near(Pair angle) {
    Value x = angle.high();
    Pair square = product(x, x);
    Pair cube = product(x, square.high());
    Value rest = math.polynomial(square.high(), FINE_REST, 1);
    Pair factor = fused(square.high(), rest, ir.number(FINE_FIRST));
    Pair sine = fused(cube.high(), factor.high(), x);
    Value cubeError = ir.apply(FMA, square.low(), x, cube.low());
    Value roughCosine = math.fma(square.high(), -0.42, ir.number(1));
    Value error = ir.apply(FMA, cube.high(), factor.low(), sine.low());
    error = ir.apply(FMA, cubeError, factor.high(), error);
    error = ir.apply(FMA, angle.low(), roughCosine, error);
    return ir.apply(ADD, sine.high(), ir.name(error, "error"));
  }

  private Pair product(Value a, Value b) {
    Value high = ir.apply(MUL, a, b);
    return new Pair(high, ir.apply(FMA, a, b, ir.apply(NEG, high)));
  }

  /** {@code a * b + c}, where the product is less than half of {@code c}. */
  private Pair fused(Value a, Value b, Value c) {
    Value high = ir.apply(FMA, a, b, c);
    return new Pair(high, ir.apply(FMA, a, b, ir.apply(SUB, c, high)));
  }

  /** The nearest count of half turns, in the low bits. A cosine is a quarter turn further on. */
  private Value halfTurns(Value x, boolean cosine) {
    Value sum = math.fma(x, 1 / Math.PI, ir.number(cosine ? 0.5 : ROUNDER));
    return ir.name(cosine ? math.op(ADD, sum, ROUNDER) : sum, "rounded");
  }

  /** The half turns to take out. A cosine's quarter turn goes in here, where it is exact. */
  private Value count(Value rounded, boolean cosine) {
    Value whole = math.op(SUB, rounded, ROUNDER);
    return cosine ? math.op(SUB, whole, 0.5) : whole;
  }

  /** Each half turn flips the sign. The clamp keeps what range analysis has relied on. */
  private Value signed(Value sine, Value rounded) {
    Value size = ir.apply(FLOAT_BITS, math.clamp(sine, Interval.ALL, -1, 1));
    Value sign = math.op(SHIFT_LEFT, ir.apply(FLOAT_BITS, rounded), 31);
    return ir.apply(BITS_FLOAT, ir.apply(XOR, size, sign));
  }
}

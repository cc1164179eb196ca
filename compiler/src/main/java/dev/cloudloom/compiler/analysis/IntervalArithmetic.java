package dev.cloudloom.compiler.analysis;

import static dev.cloudloom.compiler.analysis.Interval.ALL;
import static dev.cloudloom.compiler.analysis.Interval.UNIT;
import static dev.cloudloom.compiler.analysis.Interval.point;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.function.DoubleUnaryOperator;

/**
 * The range of each primitive, given those of its operands. A range must hold on every engine, so
 * that of an inexact primitive is widened by more than the error that docs/numbers.md allows it.
 */
final class IntervalArithmetic {
  private static final double DIVISION_ERROR = 1e-6;
  private static final double FUNCTION_ERROR = 1e-3;

  private IntervalArithmetic() {}

  static Interval of(Op op, Value value, Interval a, Interval b, Interval c) {
    Scalar scalar = value.type().scalar();
    boolean floats = scalar == Scalar.FLOAT;
    Interval exact =
        switch (op) {
          case ADD -> a.plus(b);
          case SUB -> Idioms.isRemainderOf(Op.FLOOR, value) ? UNIT : a.plus(b.negated());
          case MUL -> product(value, a, b);
          case FMA -> product(value, a, b).in(scalar).plus(c);
          case DIV -> floats ? quotient(a, b) : wholeQuotient(a, b);
          case REM -> remainder(a, b);
          case NEG -> a.negated();
          case ABS -> a.abs();
          case MIN -> a.min(b);
          case MAX -> a.max(b);
          case CLAMP -> a.max(b).min(c);
          case FLOOR -> rising(a, Math::floor);
          case CEIL -> rising(a, Math::ceil);
          case ROUND -> rising(a, Math::rint);
          case TRUNC, TO_INT, TO_UINT -> rising(a, x -> x < 0 ? Math.ceil(x) : Math.floor(x));
          case SIGN -> rising(a, Math::signum);
          case TO_FLOAT -> a;
          case SQRT -> a.low() < 0 ? ALL : rising(a, Math::sqrt).loosened(DIVISION_ERROR);
          case INVERSE_SQRT -> a.low() <= 0 ? ALL : quotient(point(1), rising(a, Math::sqrt));
          case EXP -> rising(a, StrictMath::exp).loosened(FUNCTION_ERROR);
          case EXP2 -> rising(a, x -> StrictMath.pow(2, x)).loosened(FUNCTION_ERROR);
          case POW, LENGTH -> new Interval(0, Double.POSITIVE_INFINITY);
          case SIN, COS, NORMALIZE -> new Interval(-1, 1).loosened(FUNCTION_ERROR);
          case ATAN2, ASIN, ACOS -> new Interval(-Math.PI, Math.PI).loosened(FUNCTION_ERROR);
          case LESS -> truth(a.high() < b.low(), a.low() >= b.high());
          case LESS_EQUAL -> truth(a.high() <= b.low(), a.low() > b.high());
          case GREATER -> truth(a.low() > b.high(), a.high() <= b.low());
          case GREATER_EQUAL -> truth(a.low() >= b.high(), a.high() < b.low());
          case EQUAL -> truth(same(a, b), apart(a, b));
          case NOT_EQUAL -> truth(apart(a, b), same(a, b));
          case STEP -> truth(b.low() >= a.high(), b.high() < a.low());
          case AND -> scalar == Scalar.BOOL ? a.min(b) : masked(a, b);
          case OR -> scalar == Scalar.BOOL ? a.max(b) : merged(a, b);
          case XOR -> merged(a, b);
          case NOT -> scalar == Scalar.BOOL ? point(1).plus(a.negated()) : ALL;
          case SHIFT_LEFT -> isShift(b) ? a.times(rising(b, x -> 1L << (int) x)) : ALL;
          case SHIFT_RIGHT ->
              isShift(b)
                  ? rising(a.times(rising(b.negated(), x -> Math.scalb(1.0, (int) x))), Math::floor)
                  : ALL;
          case SELECT -> a.low() == 1 ? b : a.high() == 0 ? c : b.hull(c);
          case ANY, ALL, TRANSPOSE -> a;
          case FRACT, SMOOTHSTEP -> UNIT;
          case TEXEL -> stored(value.operand(0));
          case SAMPLE, SAMPLE_LEVEL -> stored(value.operand(0)).loosened(DIVISION_ERROR);
          case MIX -> UNIT.contains(c) ? mixed(a.hull(b)) : ALL;
          case DOT -> product(value, a, b).times(new Interval(1, 4)).loosened(DIVISION_ERROR);
          case TEXTURE_SIZE -> new Interval(1, 1 << 16);
          case REDUCE_ANGLE -> a.hull(new Interval(-4, 4));
          case DDX, DDY -> a.plus(a.negated());
          case LOG, LOG2, TAN, MOD, CROSS, MATRIX_PRODUCT, FLOAT_BITS, BITS_FLOAT, FETCH -> ALL;
        };
    return exact.in(scalar);
  }

  /**
   * What an image can hold. A half-float image has no bound either: a game may give its uniform a
   * float texture, and only reads of 8-bit images are clamped to their format.
   */
  private static Interval stored(Value image) {
    return switch (((Type.Image) image.type()).format()) {
      case BYTE -> UNIT;
      case HALF, FLOAT -> ALL;
    };
  }

  private static Interval product(Value value, Interval a, Interval b) {
    return value.operand(0).equals(value.operand(1)) ? a.abs().times(a.abs()) : a.times(b);
  }

  static Interval quotient(Interval a, Interval b) {
    return b.contains(0)
        ? ALL
        : a.times(new Interval(1 / b.high(), 1 / b.low())).loosened(DIVISION_ERROR);
  }

  private static Interval wholeQuotient(Interval a, Interval b) {
    return a.low() >= 0 && b.low() > 0
        ? new Interval(Math.floor(a.low() / b.high()), Math.floor(a.high() / b.low()))
        : ALL;
  }

  /**
   * Assumes a dividend of 0 or more. The front end ensures that, in ways that intervals cannot
   * prove.
   */
  private static Interval remainder(Interval a, Interval b) {
    return new Interval(0, Math.max(0, Math.min(a.high(), b.high() - 1)));
  }

  /**
   * Drivers compute a mix as {@code a + (b - a) * t}, whose error is proportional to the larger
   * end.
   */
  private static Interval mixed(Interval ends) {
    double error = ends.abs().high() * DIVISION_ERROR;
    return ends.plus(new Interval(-error, error));
  }

  private static Interval masked(Interval a, Interval b) {
    double most =
        Math.min(a.low() < 0 ? ALL.high() : a.high(), b.low() < 0 ? ALL.high() : b.high());
    return new Interval(0, most);
  }

  /** No bit is set above the highest of either operand. */
  private static Interval merged(Interval a, Interval b) {
    long highest = Long.highestOneBit((long) Math.max(1, Math.max(a.high(), b.high())));
    return a.low() < 0 || b.low() < 0 ? ALL : new Interval(0, (double) (2 * highest - 1));
  }

  private static boolean isShift(Interval count) {
    return new Interval(0, 31).contains(count);
  }

  private static boolean same(Interval a, Interval b) {
    return a.isPoint() && a.equals(b);
  }

  private static boolean apart(Interval a, Interval b) {
    return a.high() < b.low() || b.high() < a.low();
  }

  private static Interval truth(boolean always, boolean never) {
    return always ? point(1) : never ? point(0) : UNIT;
  }

  private static Interval rising(Interval a, DoubleUnaryOperator function) {
    return new Interval(function.applyAsDouble(a.low()), function.applyAsDouble(a.high()));
  }
}

package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Interval arithmetic forgets that two operands move together: for {@code t} in 0..1 it puts {@code
 * t * t * (3 - 2 * t)} in 0..3, though it never passes 1. That makes a noise seem many times wider
 * than it is. This class bounds the two such shapes that noises are made of: blends, and
 * polynomials of a value in 0..1.
 */
final class Correlations {
  /** A relative error that covers the rounding of these few operations, fused or not. */
  private static final double ERROR = 2e-6;

  /** Enough for a quintic in Horner's form. */
  private static final int MAX_DEPTH = 6;

  private final Function<Value, Interval> ranges;

  Correlations(Function<Value, Interval> ranges) {
    this.ranges = ranges;
  }

  /** The range that plain interval arithmetic found, or a narrower one. */
  Interval narrow(Value value, Interval plain) {
    if (value.type().scalar() != Scalar.FLOAT) {
      return plain;
    }
    Interval closer = closerRange(value);
    return closer == null ? plain : plain.within(closer.in(Scalar.FLOAT));
  }

  private @Nullable Interval closerRange(Value value) {
    Idioms.Blend blend = Idioms.blend(value);
    if (blend != null) {
      return blended(hull(List.of(blend.from(), blend.to())), blend.share(), ERROR);
    }
    BilinearBlend bilinear = BilinearBlend.of(value);
    if (bilinear != null) {
      // The sum has twice as many roundings for each axis, of terms that are up to twice as large.
      Interval across = blended(hull(bilinear.corners()), bilinear.shares().getFirst(), 4 * ERROR);
      return blended(across, bilinear.shares().getLast(), 4 * ERROR);
    }
    return value.is(Op.MUL) ? curve(value) : null;
  }

  private Interval hull(List<Value> values) {
    return values.stream().map(ranges).reduce(Interval::hull).orElseThrow();
  }

  private Interval blended(Interval ends, Value share, double error) {
    Interval t = ranges.apply(share);
    double overshoot = Math.max(0, Math.max(-t.low(), t.high() - 1));
    return ends.wider(
        (ends.high() - ends.low()) * overshoot + ends.abs().high() * (1 + overshoot) * error);
  }

  private @Nullable Interval curve(Value value) {
    Polynomial polynomial = combined(value, MAX_DEPTH);
    return polynomial == null ? null : polynomial.range();
  }

  private @Nullable Polynomial polynomial(Value value, int depth) {
    if (value.expr() instanceof Expr.Constant(Literal literal)
        && literal.isAll(literal.number(0))) {
      return new Polynomial(null, new double[] {literal.number(0)}, Math.abs(literal.number(0)));
    }
    Polynomial combined = combined(value, depth);
    return combined == null && Interval.UNIT.contains(ranges.apply(value))
        ? new Polynomial(value, new double[] {0, 1}, 1)
        : combined;
  }

  private @Nullable Polynomial combined(Value value, int depth) {
    if (depth == 0
        || !(value.expr() instanceof Expr.Apply(Op op, List<Value> operands))
        || (op != Op.ADD && op != Op.SUB && op != Op.MUL && op != Op.FMA)) {
      return null;
    }
    Polynomial result = polynomial(operands.getFirst(), depth - 1);
    for (int i = 1; i < operands.size() && result != null; i++) {
      Polynomial other = polynomial(operands.get(i), depth - 1);
      if (other == null || !result.agreesWith(other)) {
        return null;
      }
      boolean multiplies = op == Op.MUL || (op == Op.FMA && i == 1);
      result = multiplies ? result.times(other) : result.plus(other, op == Op.SUB ? -1 : 1);
    }
    return result;
  }

  /** A polynomial of one value in 0..1. */
  private static final class Polynomial {
    /** Null if the polynomial is a constant. */
    private final @Nullable Value variable;

    /** The coefficients, from the constant term up. */
    private final double[] terms;

    /** The polynomial's magnitude if no terms cancelled. Rounding errors are proportional to it. */
    private final double size;

    Polynomial(@Nullable Value variable, double[] terms, double size) {
      this.variable = variable;
      this.terms = terms;
      this.size = size;
    }

    boolean agreesWith(Polynomial other) {
      return variable == null || other.variable == null || variable.equals(other.variable);
    }

    Polynomial plus(Polynomial other, int sign) {
      double[] sum = new double[Math.max(terms.length, other.terms.length)];
      System.arraycopy(terms, 0, sum, 0, terms.length);
      for (int i = 0; i < other.terms.length; i++) {
        sum[i] += sign * other.terms[i];
      }
      return new Polynomial(variable == null ? other.variable : variable, sum, size + other.size);
    }

    Polynomial times(Polynomial other) {
      double[] product = new double[terms.length + other.terms.length - 1];
      for (int i = 0; i < terms.length; i++) {
        for (int j = 0; j < other.terms.length; j++) {
          product[i + j] += terms[i] * other.terms[j];
        }
      }
      return new Polynomial(
          variable == null ? other.variable : variable, product, size * other.size);
    }

    /** A polynomial stays between its least and greatest coefficient in the Bernstein basis. */
    Interval range() {
      int degree = terms.length - 1;
      Interval range = Interval.point(terms[0]);
      for (int k = 1; k <= degree; k++) {
        double coefficient = terms[0];
        double weight = 1;
        for (int i = 1; i <= k; i++) {
          weight *= (k - i + 1.0) / (degree - i + 1);
          coefficient += weight * terms[i];
        }
        range = range.hull(Interval.point(coefficient));
      }
      return range.wider(size * terms.length * ERROR);
    }
  }
}

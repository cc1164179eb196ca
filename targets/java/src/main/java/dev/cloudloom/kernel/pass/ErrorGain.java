package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Map;

/**
 * Finds the values whose last bit may decide the picture. Scaling a value scales its error too, and
 * is harmless until something throws the high bits away: {@code floor} and so {@code fract} and
 * {@code %}, a conversion to an integer, or a sine. A value's gain is the most by which its error
 * is multiplied on any path to one of those.
 *
 * <pre>
 * fract(sin(x) * 43758.5)              the sine's gain is 43758.5
 * ((sin(x) + 1) * 200 / 0.005) % 1     40000
 * sin(x) * 43758.5 * 1e-5              0, since nothing wraps
 * </pre>
 *
 * <p>It is a backward analysis, with each factor's size taken from {@link Magnitudes}.
 */
final class ErrorGain {
  /** The gain from which a polynomial's error could become visible. */
  private static final double MAGNIFIED = 1000;

  /**
   * The gain from which a sine is taken for a hash. Its angles are then often beyond a polynomial's
   * reach, where the exact sine is several times the faster.
   */
  private static final double HASHED_SINE = 100;

  /**
   * How many iterations of a loop are followed. Over all of them, any loop that scales its state
   * would seem to magnify errors.
   */
  private static final int ITERATIONS = 2;

  private final Ranges ranges;
  private final Magnitudes sizes;
  private final Map<Value, Double> gains = new ValueMap<>();

  private ErrorGain(List<Value> values, Ranges ranges, Magnitudes sizes) {
    this.ranges = ranges;
    this.sizes = sizes;
    boolean loops = values.stream().anyMatch(value -> value.expr() instanceof Expr.Loop);
    for (int sweep = 0; sweep <= (loops ? ITERATIONS : 0); sweep++) {
      for (Value value : values.reversed()) {
        visit(value, sweep < ITERATIONS);
      }
    }
  }

  /** With each parameter near its default. */
  static ErrorGain atDefaults(KernelIr kernel, List<Value> roots, Ranges ranges) {
    List<Value> values = Walk.values(roots);
    return new ErrorGain(values, ranges, new Magnitudes(kernel, values, ranges, false));
  }

  /** With each parameter anywhere in its {@code in} range, or anywhere at all if it has none. */
  static ErrorGain atWorst(KernelIr kernel, List<Value> roots, Ranges ranges) {
    List<Value> values = Walk.values(roots);
    return new ErrorGain(values, ranges, new Magnitudes(kernel, values, ranges, true));
  }

  boolean isMagnified(Value function) {
    double least = function.is(Op.SIN) || function.is(Op.COS) ? HASHED_SINE : MAGNIFIED;
    return gain(function) * Math.max(1, sizes.most(function)) >= least;
  }

  private double gain(Value value) {
    return gains.getOrDefault(value, 0.0);
  }

  private void visit(Value value, boolean iterates) {
    switch (value.expr()) {
      case Expr.Apply(Op op, List<Value> operands) -> visit(op, value, operands);
      case Expr.Result(Value tuple, int slot)
          when tuple.expr() instanceof Expr.Loop loop && slot < loop.next().size() ->
          raise(loop.carried().get(slot), gain(value));
      case Expr.Loop loop -> {
        for (int i = 0; i < loop.next().size(); i++) {
          raise(loop.next().get(i), iterates ? gain(loop.carried().get(i)) : 0);
          raise(loop.initial().get(i), gain(loop.carried().get(i)));
        }
      }
      default -> {}
    }
  }

  private void visit(Op op, Value value, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.get(Math.min(1, operands.size() - 1));
    double gain = gain(value);
    switch (op) {
      case FLOOR, ROUND, TO_INT, TO_UINT -> raise(a, 1);
      case FLOAT_BITS -> raise(a, Double.POSITIVE_INFINITY);
      case SIN, COS -> raise(a, Math.max(1, gain));
      case MUL, FMA -> {
        raise(a, gain * sizes.most(b));
        raise(b, gain * sizes.most(a));
        operands.subList(2, operands.size()).forEach(addend -> raise(addend, gain));
      }
      case DIV -> {
        raise(a, gain / sizes.least(b));
        raise(b, gain * sizes.most(value) / sizes.least(b));
      }
      case EXP, EXP2, POW -> operands.forEach(each -> raise(each, gain * sizes.most(value)));
      // What is steep before a clamp is within the clamp's range in only a thin band of the
      // picture.
      case MIN, MAX -> {
        Interval range = ranges.range(value);
        if (gain * (range.high() - range.low()) >= MAGNIFIED) {
          operands.forEach(each -> raise(each, gain));
        }
      }
      default -> operands.forEach(each -> raise(each, gain));
    }
  }

  /** A gain that is not a number, from zero times infinity, is none. */
  private void raise(Value value, double gain) {
    if (gain > gain(value) && value.type().equals(Type.FLOAT)) {
      gains.put(value, gain);
    }
  }
}

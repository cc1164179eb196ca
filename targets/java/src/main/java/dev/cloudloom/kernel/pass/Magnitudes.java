package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Estimates the order of magnitude of each scalar. Range analysis must be sure, so it knows nothing
 * of a position or a time. Here those have a usual size, and only constants and parameters make a
 * value large or small.
 */
public final class Magnitudes {
  /** The size of a pixel's coordinate, and from which a parameter's default counts as large. */
  private static final double LARGE = 1024;

  private static final double TEXTURE_SIDE = 256;
  private static final Estimate ONE = Estimate.of(1);

  /** How small and how large a value's usual size may be, as the parameters change. */
  private record Estimate(double least, double most) {
    static Estimate of(double size) {
      return new Estimate(size, size);
    }

    Estimate larger(Estimate other) {
      return new Estimate(Math.max(least, other.least), Math.max(most, other.most));
    }

    Estimate times(Estimate other) {
      return new Estimate(product(least, other.least), product(most, other.most));
    }

    Estimate inverse() {
      return new Estimate(1 / most, 1 / least);
    }

    private static double product(double a, double b) {
      return a == 0 || b == 0 ? 0 : a * b;
    }
  }

  private final KernelIr kernel;
  private final boolean anySetting;
  private final Map<Value, Estimate> estimates = new ValueMap<>();

  /**
   * For some values, each after its operands.
   *
   * @param anySetting whether parameters may be anything that their setters take, or are near their
   *     defaults
   */
  Magnitudes(KernelIr kernel, List<Value> values, Ranges ranges, boolean anySetting) {
    this.kernel = kernel;
    this.anySetting = anySetting;
    for (Value value : values) {
      Estimate estimate = estimate(value);
      if (value.type().isScalar()) {
        Interval range = ranges.range(value);
        double bound = Math.max(-range.low(), range.high());
        double floor = Math.max(0, Math.max(range.low(), -range.high()));
        estimate =
            new Estimate(
                Math.clamp(estimate.least, floor, Math.max(floor, bound)),
                Math.clamp(estimate.most, floor, Math.max(floor, bound)));
      }
      estimates.put(value, estimate);
    }
  }

  /**
   * All that a kernel's code can depend on in a parameter's default. Defaults with the same answer
   * share one compiled class.
   */
  public static Literal roughly(Literal setting) {
    return Literal.of(setting.type(), largest(setting) >= LARGE ? LARGE : 0);
  }

  double most(Value value) {
    return of(value).most;
  }

  double least(Value value) {
    return of(value).least;
  }

  private Estimate of(Value value) {
    return estimates.getOrDefault(value, ONE);
  }

  private Estimate estimate(Value value) {
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) -> Estimate.of(largest(literal));
      case Expr.Input(Builtin builtin) -> builtin == Builtin.TIME ? ONE : Estimate.of(LARGE);
      case Expr.Uniform(Parameter parameter) -> ofParameter(parameter);
      case Expr.Swizzle _, Expr.Element _ -> of(value.operand(0));
      case Expr.Construct(_, List<Value> parts) -> largest(parts);
      case Expr.Apply(Op op, List<Value> operands) -> ofOperation(op, operands);
      case Expr.Result(Value tuple, int slot) when tuple.expr() instanceof Expr.Loop loop ->
          of(loop.body().get(slot));
      case Expr.Variable _, Expr.Loop _, Expr.Call _, Expr.Result _ -> ONE;
    };
  }

  private Estimate ofParameter(Parameter parameter) {
    if (!kernel.program().parameters().contains(parameter)
        || parameter.role() != Parameter.Role.NUMBER) {
      return ONE;
    } else if (anySetting) {
      // The clamp to an `in` range comes next, and narrows this.
      return new Estimate(0, Double.POSITIVE_INFINITY);
    }
    Literal usual = roughly(kernel.program().defaults().literal(parameter));
    return Estimate.of(Math.max(1, largest(usual)));
  }

  private Estimate ofOperation(Op op, List<Value> operands) {
    Estimate a = of(operands.getFirst());
    Estimate b = of(operands.get(Math.min(1, operands.size() - 1)));
    return switch (op) {
      case ADD, SUB, NEG, ABS, MIN, MAX, FLOOR, ROUND, TO_FLOAT, TO_INT, TO_UINT ->
          op == Op.MIN && operands.getLast().literal() != null ? a : largest(operands);
      case SELECT -> largest(operands.subList(1, 3));
      case MUL -> a.times(b);
      case FMA -> a.times(b).larger(of(operands.getLast()));
      case DIV -> a.times(b.inverse());
      case SQRT -> new Estimate(Math.sqrt(a.least), Math.sqrt(a.most));
      case POW -> operands.getFirst().literal() == null ? ONE : a;
      case TEXTURE_SIZE -> Estimate.of(TEXTURE_SIDE);
      default -> ONE;
    };
  }

  private Estimate largest(List<Value> values) {
    return values.stream().map(this::of).reduce(Estimate::larger).orElse(ONE);
  }

  private static double largest(Literal literal) {
    return IntStream.range(0, literal.type().components())
        .mapToDouble(i -> Math.abs(literal.number(i)))
        .filter(size -> !Double.isNaN(size))
        .max()
        .orElse(0);
  }
}

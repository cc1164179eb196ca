package dev.cloudloom.importer.flow;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on every component of a term. They are exact for constant scalars, which size arrays and
 * count loops, and otherwise serve to bound a loop or to see that an integer is not negative.
 */
public record Range(double low, double high) {
  public static final Range ANY = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  public static Range of(double value) {
    return Double.isFinite(value) ? new Range(value, value) : ANY;
  }

  public boolean isConstant() {
    return low == high;
  }

  private Range union(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  static Range of(Form form, Type type, List<Term> operands) {
    if (!(type instanceof Type.Numeric numeric) || numeric.matrix()) {
      return ANY;
    }
    Term part = part(form, operands);
    if (part != null) {
      return part.range().as(numeric.scalar());
    }
    for (Term operand : operands) {
      if (!(operand.type() instanceof Type.Numeric it) || it.matrix()) {
        return ANY;
      }
    }
    Range a = operands.isEmpty() ? ANY : operands.getFirst().range();
    Range b = operands.isEmpty() ? ANY : operands.getLast().range();
    Range range =
        switch (form) {
          case Form.Literal(double value) -> of(value);
          case Form.Builtin(String name) ->
              name.equals("pi") ? of(Math.PI) : name.equals("tau") ? of(Math.TAU) : ANY;
          case Form.Prefix(String operator) ->
              switch (operator) {
                case "-" -> new Range(-a.high, -a.low);
                case "!" -> a.isConstant() ? of(1 - a.low) : ANY;
                default -> new Range(-a.high - 1, -a.low - 1);
              };
          case Form.Infix(String operator) -> infix(operator, a, b);
          case Form.Call(String node) -> call(node, a, b, operands);
          case Form.Choice() ->
              a.isConstant()
                  ? operands.get(a.low == 0 ? 2 : 1).range()
                  : operands.get(1).range().union(b);
          case Form.Swizzle _, Form.Index _ -> a;
          case Form.Construct _ ->
              numeric.scalar() == Type.Scalar.BOOL
                  ? ANY
                  : operands.stream().map(Term::range).reduce(a, Range::union);
          default -> ANY;
        };
    return range.as(numeric.scalar());
  }

  /** The argument of a constructor that a component or an element is, if that is plain to see. */
  private static @Nullable Term part(Form form, List<Term> operands) {
    double index =
        switch (form) {
          case Form.Swizzle(List<Integer> components) when components.size() == 1 ->
              components.getFirst();
          case Form.Index() when operands.getLast().range().isConstant() ->
              operands.getLast().range().low();
          default -> -1;
        };
    if (index < 0) {
      return null;
    }
    Term whole = operands.getFirst();
    int length = Parts.length(whole.type());
    boolean listed =
        whole.form() instanceof Form.Construct
            && whole.operands().size() == length
            && !(whole.type() instanceof Type.Numeric it
                && (it.matrix() || it.scalar() == Type.Scalar.BOOL));
    return listed && index < length ? whole.operand((int) index) : null;
  }

  /** After rounding to a type. An integer that may wrap can be anything. */
  private Range as(Type.Scalar scalar) {
    if (Double.isNaN(low) || Double.isNaN(high)) {
      return ANY.as(scalar);
    }
    return switch (scalar) {
      case BOOL -> isConstant() ? this : new Range(0, 1);
      case FLOAT ->
          Float.isInfinite((float) low) && isConstant()
              ? ANY
              : new Range((float) low, (float) high);
      case INT -> within(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case UINT -> within(0, 0xffffffffL);
    };
  }

  private Range within(double least, double most) {
    return low < least || high > most
        ? new Range(least, most)
        : new Range((double) (long) low, (double) (long) high);
  }

  private static Range infix(String operator, Range a, Range b) {
    boolean constant = a.isConstant() && b.isConstant();
    return switch (operator) {
      case "+" -> new Range(a.low + b.low, a.high + b.high);
      case "-" -> new Range(a.low - b.high, a.high - b.low);
      case "*" -> corners(a, b, (x, y) -> x * y);
      case "/" -> b.low > 0 || b.high < 0 ? corners(a, b, (x, y) -> x / y) : ANY;
      case "%" ->
          b.low <= 0
              ? ANY
              : constant ? of(a.low - b.low * Math.floor(a.low / b.low)) : new Range(0, b.high);
      case "&" ->
          constant
              ? of((double) ((long) a.low & (long) b.low))
              : b.low >= 0 ? new Range(0, b.high) : ANY;
      case "|" -> constant ? of((double) ((long) a.low | (long) b.low)) : ANY;
      case "^" -> constant ? of((double) ((long) a.low ^ (long) b.low)) : ANY;
      case "<<", ">>" -> {
        double scale = Math.scalb(1.0, operator.equals("<<") ? (int) b.low : (int) -b.low);
        yield b.isConstant() && b.low >= 0 && b.low < 32
            ? new Range(Math.floor(a.low * scale), Math.floor(a.high * scale))
            : ANY;
      }
      case "&&" -> new Range(a.low * b.low, a.high * b.high);
      case "||" -> new Range(Math.max(a.low, b.low), Math.max(a.high, b.high));
      case "<" -> truth(constant, a.low < b.low);
      case "<=" -> truth(constant, a.low <= b.low);
      case ">" -> truth(constant, a.low > b.low);
      case ">=" -> truth(constant, a.low >= b.low);
      case "==" -> truth(constant, a.low == b.low);
      case "!=" -> truth(constant, a.low != b.low);
      default -> ANY;
    };
  }

  private static Range call(String node, Range a, Range b, List<Term> operands) {
    return switch (node) {
      case "min" -> new Range(Math.min(a.low, b.low), Math.min(a.high, b.high));
      case "max" -> new Range(Math.max(a.low, b.low), Math.max(a.high, b.high));
      case "clamp" -> call("min", call("max", a, operands.get(1).range(), operands), b, operands);
      case "floor" -> new Range(Math.floor(a.low), Math.floor(a.high));
      case "ceil" -> new Range(Math.ceil(a.low), Math.ceil(a.high));
      case "abs" -> a.low >= 0 ? a : new Range(Math.max(0, -a.high), Math.max(-a.low, a.high));
      case "div", "quotient" -> infix("/", a, b);
      case "round" -> new Range(Math.rint(a.low), Math.rint(a.high));
      case "pow" ->
          a.isConstant() && b.isConstant() && a.low > 0 ? of(Math.pow(a.low, b.low)) : ANY;
      case "sqrt" -> a.isConstant() ? of(Math.sqrt(a.low)) : ANY;
      case "fract" -> new Range(0, 1);
      default -> ANY;
    };
  }

  private static Range truth(boolean known, boolean value) {
    return known ? of(value ? 1 : 0) : ANY;
  }

  private static Range corners(Range a, Range b, DoubleBinaryOperator operation) {
    return of(operation.applyAsDouble(a.low, b.low))
        .union(of(operation.applyAsDouble(a.low, b.high)))
        .union(of(operation.applyAsDouble(a.high, b.low)))
        .union(of(operation.applyAsDouble(a.high, b.high)));
  }
}

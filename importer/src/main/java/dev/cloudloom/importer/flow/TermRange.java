package dev.cloudloom.importer.flow;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on every component of a term. They are exact for constant scalars, which size arrays and
 * count loops, and otherwise serve to bound a loop or to see that an integer is not negative.
 */
public record TermRange(double low, double high) {
  public static final TermRange ANY =
      new TermRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  public static TermRange of(double value) {
    return Double.isFinite(value) ? new TermRange(value, value) : ANY;
  }

  public boolean isConstant() {
    return low == high;
  }

  private TermRange union(TermRange other) {
    return new TermRange(Math.min(low, other.low), Math.max(high, other.high));
  }

  static TermRange of(TermOperation operation, GlslType type, List<Term> operands) {
    if (!(type instanceof GlslType.Numeric numeric) || numeric.matrix()) {
      return ANY;
    }
    Term part = part(operation, operands);
    if (part != null) {
      return part.range().as(numeric.scalar());
    }
    for (Term operand : operands) {
      if (!(operand.type() instanceof GlslType.Numeric it) || it.matrix()) {
        return ANY;
      }
    }
    TermRange a = operands.isEmpty() ? ANY : operands.getFirst().range();
    TermRange b = operands.isEmpty() ? ANY : operands.getLast().range();
    TermRange range =
        switch (operation) {
          case TermOperation.Literal(double value) -> of(value);
          case TermOperation.Builtin(String name) ->
              name.equals("pi") ? of(Math.PI) : name.equals("tau") ? of(Math.TAU) : ANY;
          case TermOperation.Prefix(String operator) ->
              switch (operator) {
                case "-" -> new TermRange(-a.high, -a.low);
                case "!" -> a.isConstant() ? of(1 - a.low) : ANY;
                default -> new TermRange(-a.high - 1, -a.low - 1);
              };
          case TermOperation.Infix(String operator) -> infix(operator, a, b);
          case TermOperation.Call(String node) -> call(node, a, b, operands);
          case TermOperation.Choice() ->
              a.isConstant()
                  ? operands.get(a.low == 0 ? 2 : 1).range()
                  : operands.get(1).range().union(b);
          case TermOperation.Swizzle _, TermOperation.Index _ -> a;
          case TermOperation.Construct _ ->
              numeric.scalar() == GlslType.Scalar.BOOL
                  ? ANY
                  : operands.stream().map(Term::range).reduce(a, TermRange::union);
          default -> ANY;
        };
    return range.as(numeric.scalar());
  }

  /** The argument of a constructor that a component or an element is, if that is plain to see. */
  private static @Nullable Term part(TermOperation operation, List<Term> operands) {
    double index =
        switch (operation) {
          case TermOperation.Swizzle(List<Integer> components) when components.size() == 1 ->
              components.getFirst();
          case TermOperation.Index() when operands.getLast().range().isConstant() ->
              operands.getLast().range().low();
          default -> -1;
        };
    if (index < 0) {
      return null;
    }
    Term whole = operands.getFirst();
    int length = ComponentAccess.length(whole.type());
    boolean listed =
        whole.operation() instanceof TermOperation.Construct
            && whole.operands().size() == length
            && !(whole.type() instanceof GlslType.Numeric it
                && (it.matrix() || it.scalar() == GlslType.Scalar.BOOL));
    return listed && index < length ? whole.operand((int) index) : null;
  }

  /** After rounding to a type. An integer that may wrap can be anything. */
  private TermRange as(GlslType.Scalar scalar) {
    if (Double.isNaN(low) || Double.isNaN(high)) {
      return ANY.as(scalar);
    }
    return switch (scalar) {
      case BOOL -> isConstant() ? this : new TermRange(0, 1);
      case FLOAT ->
          Float.isInfinite((float) low) && isConstant()
              ? ANY
              : new TermRange((float) low, (float) high);
      case INT -> within(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case UINT -> within(0, 0xffffffffL);
    };
  }

  private TermRange within(double least, double most) {
    return low < least || high > most
        ? new TermRange(least, most)
        : new TermRange((double) (long) low, (double) (long) high);
  }

  private static TermRange infix(String operator, TermRange a, TermRange b) {
    boolean constant = a.isConstant() && b.isConstant();
    return switch (operator) {
      case "+" -> new TermRange(a.low + b.low, a.high + b.high);
      case "-" -> new TermRange(a.low - b.high, a.high - b.low);
      case "*" -> corners(a, b, (x, y) -> x * y);
      case "/" -> b.low > 0 || b.high < 0 ? corners(a, b, (x, y) -> x / y) : ANY;
      case "%" ->
          b.low <= 0
              ? ANY
              : constant ? of(a.low - b.low * Math.floor(a.low / b.low)) : new TermRange(0, b.high);
      case "&" ->
          constant
              ? of((double) ((long) a.low & (long) b.low))
              : b.low >= 0 ? new TermRange(0, b.high) : ANY;
      case "|" -> constant ? of((double) ((long) a.low | (long) b.low)) : ANY;
      case "^" -> constant ? of((double) ((long) a.low ^ (long) b.low)) : ANY;
      case "<<", ">>" -> {
        double scale = Math.scalb(1.0, operator.equals("<<") ? (int) b.low : (int) -b.low);
        yield b.isConstant() && b.low >= 0 && b.low < 32
            ? new TermRange(Math.floor(a.low * scale), Math.floor(a.high * scale))
            : ANY;
      }
      case "&&" -> new TermRange(a.low * b.low, a.high * b.high);
      case "||" -> new TermRange(Math.max(a.low, b.low), Math.max(a.high, b.high));
      case "<" -> truth(constant, a.low < b.low);
      case "<=" -> truth(constant, a.low <= b.low);
      case ">" -> truth(constant, a.low > b.low);
      case ">=" -> truth(constant, a.low >= b.low);
      case "==" -> truth(constant, a.low == b.low);
      case "!=" -> truth(constant, a.low != b.low);
      default -> ANY;
    };
  }

  private static TermRange call(String node, TermRange a, TermRange b, List<Term> operands) {
    return switch (node) {
      case "min" -> new TermRange(Math.min(a.low, b.low), Math.min(a.high, b.high));
      case "max" -> new TermRange(Math.max(a.low, b.low), Math.max(a.high, b.high));
      case "clamp" -> call("min", call("max", a, operands.get(1).range(), operands), b, operands);
      case "floor" -> new TermRange(Math.floor(a.low), Math.floor(a.high));
      case "ceil" -> new TermRange(Math.ceil(a.low), Math.ceil(a.high));
      case "abs" -> a.low >= 0 ? a : new TermRange(Math.max(0, -a.high), Math.max(-a.low, a.high));
      case "div", "quotient" -> infix("/", a, b);
      case "round" -> new TermRange(Math.rint(a.low), Math.rint(a.high));
      case "pow" ->
          a.isConstant() && b.isConstant() && a.low > 0 ? of(Math.pow(a.low, b.low)) : ANY;
      case "sqrt" -> a.isConstant() ? of(Math.sqrt(a.low)) : ANY;
      case "fract" -> new TermRange(0, 1);
      default -> ANY;
    };
  }

  private static TermRange truth(boolean known, boolean value) {
    return known ? of(value ? 1 : 0) : ANY;
  }

  private static TermRange corners(TermRange a, TermRange b, DoubleBinaryOperator operation) {
    return of(operation.applyAsDouble(a.low, b.low))
        .union(of(operation.applyAsDouble(a.low, b.high)))
        .union(of(operation.applyAsDouble(a.high, b.low)))
        .union(of(operation.applyAsDouble(a.high, b.high)));
  }
}

package dev.cloudloom.graph;

import dev.cloudloom.compiler.check.TypeRules;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.UnaryOperator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scalar, vector or colour that is written out in numbers, so that a control can change it. */
public record Constant(Numeric type, List<Double> numbers) {
  public static Constant zero(Numeric type) {
    return new Constant(type, Collections.nCopies(type.type().length(), 0.0));
  }

  public static Constant color(int argb) {
    return new Constant(
        Numeric.COLOR,
        Stream.of(16, 8, 0, 24).map(shift -> (argb >>> shift & 255) / 255.0).toList());
  }

  /** The numbers that an expression spells; empty if it computes anything. */
  public static Optional<Constant> of(Expression expression) {
    return switch (expression) {
      case Expression.BoolLiteral truth -> scalar(Type.BOOL, truth.value() ? 1 : 0);
      case Expression.IntLiteral whole ->
          scalar(
              whole.unsigned() || whole.value() > Integer.MAX_VALUE ? Type.UINT : Type.INT,
              (double) whole.value());
      case Expression.FloatLiteral real ->
          scalar(Type.FLOAT, Double.parseDouble(Float.toString(real.value())));
      case Expression.ColorLiteral color -> Optional.of(color(color.argb()));
      case Expression.Unary unary when unary.operator() == UnaryOperator.NEGATE ->
          of(unary.operand())
              .filter(value -> value.type.equals(Numeric.FLOAT) || value.type.equals(Numeric.INT))
              .map(value -> value.with(0, -value.numbers.getFirst()));
      case Expression.Call call -> vector(call);
      default -> Optional.empty();
    };
  }

  private static Optional<Constant> scalar(Type type, double number) {
    return Optional.of(new Constant(ValueType.of(type), List.of(number)));
  }

  private static Optional<Constant> vector(Expression.Call call) {
    if (!(TypeRules.named(call.callee().text()) instanceof Numeric type)
        || !type.isVector()
        || type.type().isScalar()
        || type.color()) {
      return Optional.empty();
    }
    List<Double> numbers = new ArrayList<>();
    for (Expression.Argument argument : call.arguments()) {
      Optional<Constant> part =
          of(argument.value())
              .filter(value -> value.numbers.size() == 1 && TypeRules.converts(value.type, type));
      if (part.isEmpty()) {
        return Optional.empty();
      }
      numbers.addAll(part.get().numbers);
    }
    int width = type.type().length();
    return numbers.size() == 1
        ? Optional.of(new Constant(type, Collections.nCopies(width, numbers.getFirst())))
        : Optional.of(new Constant(type, List.copyOf(numbers)))
            .filter(_ -> numbers.size() == width);
  }

  /**
   * The same value as the narrowest of some types that it spreads or widens to, unless it is one.
   */
  public Constant fitted(List<ValueType> types) {
    if (types.contains(type) || numbers.size() > 1) {
      return this;
    }
    return types.stream()
        .<Type>mapMulti(
            (candidate, fits) -> {
              if (candidate instanceof Numeric to
                  && to.isVector()
                  && TypeRules.converts(type, to)) {
                fits.accept(to.type());
              }
            })
        .min(Comparator.comparingInt(Type::length))
        // A colour is decoded in linear light and a spread number is not, so this stays a vec4.
        .map(
            to ->
                new Constant(
                    ValueType.of(to), Collections.nCopies(to.length(), numbers.getFirst())))
        .orElse(this);
  }

  /** As near as another type comes. A scalar spreads, and a new component is 0, or opaque. */
  public Constant converted(Numeric to) {
    List<Double> changed = new ArrayList<>();
    for (int i = 0; i < to.type().length(); i++) {
      boolean alpha = to.color() && i == 3;
      changed.add(
          i < numbers.size()
              ? numbers.get(i)
              : alpha ? 1.0 : numbers.size() == 1 ? numbers.getFirst() : 0.0);
    }
    return new Constant(to, changed);
  }

  /** The same numbers as a colour, if they are four and all lie in 0..1. */
  public Optional<Constant> asColor() {
    return Optional.of(new Constant(Numeric.COLOR, numbers))
        .filter(_ -> numbers.size() == 4 && numbers.stream().allMatch(n -> n >= 0 && n <= 1));
  }

  public Constant with(int component, double number) {
    List<Double> changed = new ArrayList<>(numbers);
    changed.set(component, number);
    return new Constant(type, List.copyOf(changed));
  }

  public Literal literal() {
    return Literal.of(type.type(), numbers.stream().mapToDouble(Double::doubleValue).toArray());
  }

  /**
   * As the language writes it.
   *
   * @param point whether a whole float must be told from an int
   */
  public String text(boolean point) {
    if (type.color()) {
      String digits =
          numbers.stream()
              .map(n -> HexFormat.of().toHexDigits((byte) Math.clamp(Math.round(n * 255), 0, 255)))
              .collect(Collectors.joining());
      return "#" + (digits.endsWith("ff") ? digits.substring(0, 6) : digits);
    } else if (numbers.size() == 1) {
      String number = component(0);
      return point && type.scalar() == Scalar.FLOAT && number.matches("-?\\d+")
          ? number + ".0"
          : number;
    }
    int shown = numbers.stream().distinct().count() == 1 ? 1 : numbers.size();
    return Stream.iterate(0, i -> i < shown, i -> i + 1)
        .map(this::component)
        .collect(Collectors.joining(", ", type + "(", ")"));
  }

  /** One component, in the fewest digits that give it back. */
  public String component(int index) {
    double number = numbers.get(index);
    return switch (type.scalar()) {
      case BOOL -> String.valueOf(number != 0);
      case INT -> String.valueOf(Math.round(number));
      case UINT -> Math.round(number) + "u";
      case FLOAT -> {
        String shortest = Float.toString((float) number);
        double size = Math.abs(number);
        yield size >= 1e9 || (size < 1e-6 && size > 0)
            ? shortest.replace(".0E", "e").replace('E', 'e')
            : new BigDecimal(shortest).stripTrailingZeros().toPlainString();
      }
    };
  }
}

package dev.cloudloom.kernel.flat;

import static dev.cloudloom.compiler.ir.Op.ADD;
import static dev.cloudloom.compiler.ir.Op.AND;
import static dev.cloudloom.compiler.ir.Op.DIV;
import static dev.cloudloom.compiler.ir.Op.FMA;
import static dev.cloudloom.compiler.ir.Op.GREATER;
import static dev.cloudloom.compiler.ir.Op.GREATER_EQUAL;
import static dev.cloudloom.compiler.ir.Op.LESS;
import static dev.cloudloom.compiler.ir.Op.LESS_EQUAL;
import static dev.cloudloom.compiler.ir.Op.MAX;
import static dev.cloudloom.compiler.ir.Op.MIN;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.NOT;
import static dev.cloudloom.compiler.ir.Op.OR;
import static dev.cloudloom.compiler.ir.Op.SELECT;
import static dev.cloudloom.compiler.ir.Op.SQRT;
import static dev.cloudloom.compiler.ir.Op.SUB;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.flat.TileBounds.Precision;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Interval arithmetic as code. Rounding never swaps two numbers, so the same operation on the
 * bounds needs no margin. That does not hold for polynomials, nor for integers, which wrap.
 */
final class IntervalRules {
  private final Builder ir;
  private final Ranges ranges;

  IntervalRules(Builder ir, Ranges ranges) {
    this.ir = ir;
    this.ranges = ranges;
  }

  /** Whether bounds are kept for such a scalar. */
  static boolean covers(Scalar scalar) {
    return scalar != Scalar.UINT;
  }

  /** The bounds of an operation from its operands', or null if it has no rule. */
  @Nullable TileBounds apply(Op op, Value value, List<TileBounds> operands) {
    TileBounds a = operands.getFirst();
    TileBounds b = operands.get(Math.min(1, operands.size() - 1));
    TileBounds c = operands.getLast();
    if (op == SELECT) {
      return choice(a, b, c, value.type().scalar() == Scalar.BOOL);
    }
    return switch (value.operand(0).type().scalar()) {
      case BOOL -> logic(op, a, b, value);
      case INT -> order(op, a, b);
      case FLOAT -> arithmetic(op, value, a, b, c);
      case UINT -> null;
    };
  }

  private @Nullable TileBounds arithmetic(
      Op op, Value value, TileBounds a, TileBounds b, TileBounds c) {
    return switch (op) {
      case ADD -> rising(ADD, a, b);
      // A derivative is one pixel of the tile less another.
      case SUB, DDX, DDY ->
          rising(SUB, a, new TileBounds(/* low= */ b.high(), /* high= */ b.low(), b.precision()));
      case NEG -> new TileBounds(ir.apply(NEG, a.high()), ir.apply(NEG, a.low()), a.precision());
      case ABS -> size(a);
      case FLOOR, ROUND -> rising(op, a);
      case SQRT ->
          rising(SQRT, new TileBounds(atLeastZero(a.low()), atLeastZero(a.high()), a.precision()));
      case MUL -> product(value, a, b, null);
      case FMA -> product(value, a, b, c);
      case DIV -> quotient(a, b);
      default -> order(op, a, b);
    };
  }

  private @Nullable TileBounds order(Op op, TileBounds a, TileBounds b) {
    return switch (op) {
      case MIN, MAX -> {
        TileBounds picked = rising(op, a, b);
        boolean clamps = a.follows() && b.follows() && (a.flattens() || b.flattens());
        yield clamps ? new TileBounds(picked.low(), picked.high(), Precision.FLATTENS) : picked;
      }
      case LESS -> below(a, LESS, GREATER_EQUAL, b);
      case LESS_EQUAL -> below(a, LESS_EQUAL, GREATER, b);
      case GREATER -> below(b, LESS, GREATER_EQUAL, a);
      case GREATER_EQUAL -> below(b, LESS_EQUAL, GREATER, a);
      case TO_FLOAT -> rising(op, a);
      default -> null;
    };
  }

  private @Nullable TileBounds logic(Op op, TileBounds a, TileBounds b, Value value) {
    return switch (op) {
      case NOT -> verdict(a.surely(true), a.surely(false));
      case AND -> verdict(ir.apply(OR, a.low(), b.low()), ir.apply(AND, a.high(), b.high()));
      case OR -> verdict(ir.apply(AND, a.low(), b.low()), ir.apply(OR, a.high(), b.high()));
      case TO_FLOAT, TO_INT ->
          choice(
              a, point(ir.constant(value.type(), 1)), point(ir.constant(value.type(), 0)), false);
      default -> null;
    };
  }

  /** For a value that is the same all over a tile. */
  TileBounds point(Value value) {
    return value.type().scalar() == Scalar.BOOL
        ? verdict(ir.apply(NOT, value), value)
        : new TileBounds(value, value, Precision.FLATTENS);
  }

  private static TileBounds verdict(Value surelyFalse, Value surelyTrue) {
    return new TileBounds(surelyFalse, surelyTrue, Precision.FLATTENS);
  }

  private TileBounds below(TileBounds a, Op holds, Op fails, TileBounds b) {
    return verdict(ir.apply(fails, a.low(), b.high()), ir.apply(holds, a.high(), b.low()));
  }

  private TileBounds choice(TileBounds test, TileBounds yes, TileBounds no, boolean bools) {
    Value low = ir.apply(bools ? AND : MIN, yes.low(), no.low());
    Value high = ir.apply(bools ? AND : MAX, yes.high(), no.high());
    boolean flattens = test.follows() && (yes.flattens() || no.flattens());
    return new TileBounds(
        pick(test, yes.low(), no.low(), low),
        pick(test, yes.high(), no.high(), high),
        flattens ? Precision.FLATTENS : Precision.FOLLOWS);
  }

  private Value pick(TileBounds test, Value yes, Value no, Value either) {
    return ir.apply(
        SELECT, test.surely(true), yes, ir.apply(SELECT, test.surely(false), no, either));
  }

  /** For an operation that never falls as an operand rises. */
  private TileBounds rising(Op op, TileBounds... operands) {
    List<TileBounds> all = List.of(operands);
    return new TileBounds(
        ir.apply(op, all.stream().map(TileBounds::low).toList()),
        ir.apply(op, all.stream().map(TileBounds::high).toList()),
        all.stream().allMatch(TileBounds::flattens) ? Precision.FLATTENS : Precision.FOLLOWS);
  }

  private TileBounds size(TileBounds a) {
    return new TileBounds(
        atLeastZero(ir.apply(MAX, a.low(), ir.apply(NEG, a.high()))),
        ir.apply(MAX, ir.apply(NEG, a.low()), a.high()),
        a.precision());
  }

  private Value atLeastZero(Value value) {
    return ir.apply(MAX, value, ir.number(0));
  }

  /** A factor that varies and flattens is a mask, whose zero makes the other factor irrelevant. */
  private TileBounds product(Value value, TileBounds a, TileBounds b, @Nullable TileBounds addend) {
    boolean square = value.operand(0).equals(value.operand(1));
    TileBounds x = square ? size(a) : a;
    TileBounds y = square ? x : b;
    boolean positive = square || (isPositive(value.operand(0)) && isPositive(value.operand(1)));
    List<Value> lows = new ArrayList<>();
    List<Value> highs = new ArrayList<>();
    for (List<Value> pair : positive ? List.of(List.of(x.low(), y.low())) : corners(x, y)) {
      lows.add(times(pair, addend == null ? null : addend.low()));
    }
    for (List<Value> pair : positive ? List.of(List.of(x.high(), y.high())) : corners(x, y)) {
      highs.add(times(pair, addend == null ? null : addend.high()));
    }
    boolean flattens =
        (isMask(a) || isMask(b) || (a.flattens() && b.flattens()))
            && (addend == null || addend.flattens());
    return new TileBounds(
        fold(MIN, lows), fold(MAX, highs), flattens ? Precision.FLATTENS : Precision.FOLLOWS);
  }

  private static boolean isMask(TileBounds bounds) {
    return bounds.flattens() && !bounds.low().equals(bounds.high());
  }

  private boolean isPositive(Value value) {
    return ranges.range(value).low() >= 0;
  }

  private Value times(List<Value> pair, @Nullable Value addend) {
    return addend == null
        ? ir.apply(MUL, pair)
        : ir.apply(FMA, pair.getFirst(), pair.getLast(), addend);
  }

  private TileBounds quotient(TileBounds a, TileBounds b) {
    List<Value> corners = corners(a, b).stream().map(pair -> ir.apply(DIV, pair)).toList();
    Value zero = ir.number(0);
    Value safe = ir.apply(OR, ir.apply(GREATER, b.low(), zero), ir.apply(LESS, b.high(), zero));
    return new TileBounds(
        ir.apply(SELECT, safe, fold(MIN, corners), ir.number(-Float.MAX_VALUE)),
        ir.apply(SELECT, safe, fold(MAX, corners), ir.number(Float.MAX_VALUE)),
        a.flattens() && (isMask(a) || b.flattens()) ? Precision.FLATTENS : Precision.FOLLOWS);
  }

  private static List<List<Value>> corners(TileBounds a, TileBounds b) {
    return List.of(
        List.of(a.low(), b.low()),
        List.of(a.low(), b.high()),
        List.of(a.high(), b.low()),
        List.of(a.high(), b.high()));
  }

  private Value fold(Op op, List<Value> values) {
    return values.stream().distinct().reduce((a, b) -> ir.apply(op, a, b)).orElseThrow();
  }
}

package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on numbers that are held as {@code near + far}. Linear operations work on each part.
 * The far part is rounded coarsely then, but alike in every frame, so that is never seen as motion.
 * Whatever repeats, as {@code sin} and {@code fract} do, reduces the far part before adding it, and
 * {@code floor} takes the whole cells out of it, which is how a noise keeps its precision without
 * tiling. Anything else gets the plain sum.
 *
 * <p>A pair is a tuple of its parts and its {@link PairKind}, and exists only within {@link
 * SplitMotions}.
 */
final class NearFarArithmetic {
  /** The first 14 bits of 1 / (2 pi). */
  private static final double TURNS_HIGH = Math.floor(0x1p16 / Math.TAU) * 0x1p-16;

  private static final List<PairKind.Far> FARS = List.of(PairKind.Far.values());

  private final Builder ir = new Builder();
  private final LinearOps algebra = new LinearOps(ir);
  private final List<Value> scales = new ArrayList<>();

  Builder ir() {
    return ir;
  }

  /** The values by which a pair has been multiplied or divided. */
  List<Value> scales() {
    return scales;
  }

  Value of(Value near, Value far, PairKind kind) {
    if (far.isAll(0) && kind.far() != PairKind.Far.LEFT_OUT) {
      return near;
    }
    Value depth = ir.integer(kind.depth());
    return ir.tuple(
        List.of(near, far, depth, ir.bool(kind.whole()), ir.integer(FARS.indexOf(kind.far()))));
  }

  private Value of(Value near, Value far, int depth) {
    return of(near, far, new PairKind(depth, false));
  }

  PairKind kind(Value value) {
    return isPair(value)
        ? new PairKind(member(value, 2), member(value, 3) != 0, FARS.get(member(value, 4)))
        : PairKind.NONE;
  }

  private static int member(Value pair, int slot) {
    return requireNonNull(pair.operand(slot).literal()).bits(0);
  }

  private int depth(Value value) {
    return kind(value).depth();
  }

  /** Whether it surely holds whole numbers, as a cell does, or the offset to a neighbour. */
  private boolean isWhole(Value value) {
    if (isPair(value)) {
      return kind(value).whole();
    }
    return Walk.values(List.of(value), _ -> true, NearFarArithmetic::summands).stream()
        .allMatch(
            part ->
                !summands(part).isEmpty()
                    || Idioms.isRounding(part)
                    || (part.is(Op.TO_FLOAT) && !LinearOps.isFloats(part.operand(0)))
                    || (part.expr() instanceof Expr.Constant(Literal literal)
                        && IntStream.range(0, literal.type().components())
                            .allMatch(i -> literal.number(i) % 1 == 0)));
  }

  private static List<Value> summands(Value value) {
    return LinearOps.summands(value).stream().map(value::operand).toList();
  }

  Value near(Value value) {
    return isPair(value) ? value.operand(0) : value;
  }

  Value far(Value value) {
    return isPair(value) ? value.operand(1) : ir.constant(value.type(), 0);
  }

  Value whole(Value value) {
    return isPair(value) ? ir.apply(Op.ADD, near(value), far(value)) : value;
  }

  private static boolean isPair(Value value) {
    return value.type() instanceof Type.Tuple;
  }

  /** An operation again, on operands that may be pairs. */
  Value redo(Value old, List<Value> operands) {
    Value kept = operands.stream().anyMatch(NearFarArithmetic::isPair) ? keep(old, operands) : null;
    if (kept == null) {
      return algebra.redo(old, operands.stream().map(this::whole).toList());
    }
    String name = old.name();
    if (name != null && isPair(kept) && near(kept).name() == null) {
      ir.name(near(kept), name);
      ir.name(far(kept), name + "_far");
    }
    return kept;
  }

  private @Nullable Value keep(Value old, List<Value> operands) {
    Value first = operands.getFirst();
    if (LinearOps.isFraction(old) && old.operand(1).expr() instanceof Expr.Apply(Op rounding, _)) {
      Value reduced = reduce(first);
      return ir.apply(Op.SUB, reduced, ir.apply(rounding, reduced));
    } else if (LinearOps.isCorner(old)) {
      return corner(first, operands.getLast());
    } else if (!LinearOps.summands(old).isEmpty()) {
      Map<Value, Value> fresh = Rewriter.pair(old.operands(), operands);
      return combine(
          old,
          operands,
          algebra.onParts(old, operands, part -> near(fresh.getOrDefault(part, part))),
          algebra.onParts(old, operands, part -> far(fresh.getOrDefault(part, part))));
    }
    if (!(old.expr() instanceof Expr.Apply(Op op, _))) {
      return null;
    }
    Value last = operands.getLast();
    return switch (op) {
      case MUL, DOT, CROSS, MATRIX_PRODUCT -> product(op, first, last);
      case DIV -> isPair(last) ? null : product(op, first, last);
      case FMA -> fused(old, first, operands.get(1), last);
      case MIX -> isPair(last) ? null : mixed(first, operands.get(1), last);
      case FLOOR, ROUND, CEIL ->
          of(
              ir.apply(op, reduce(first)),
              wholeCells(far(first)),
              new PairKind(depth(first) + 1, true));
      // A float holds whole numbers only up to 16.7 million, which a fine octave soon passes.
      case TO_INT ->
          isWhole(first)
              ? ir.apply(Op.ADD, ir.apply(op, near(first)), ir.apply(op, far(first)))
              : null;
      case FRACT -> ir.apply(op, reduce(first));
      case SIN, COS, TAN -> ir.apply(op, reduceAngle(first));
      case MOD -> isPair(last) ? null : ir.apply(op, reduce(first, last), last);
      case SAMPLE_LEVEL ->
          first.expr() instanceof Expr.Uniform(Parameter image)
                  && image.sampling().repeat()
                  && !isPair(last)
              ? ir.apply(op, first, reduce(operands.get(1)), last)
              : null;
      case SAMPLE ->
          first.expr() instanceof Expr.Uniform(Parameter image) && image.sampling().repeat()
              ? ir.apply(op, first, reduce(last))
              : null;
      case DDX, DDY -> ir.apply(Op.ADD, ir.apply(op, near(first)), ir.apply(op, far(first)));
      default -> null;
    };
  }

  /**
   * A pair of these parts. A sum of a motion and its own rounding, such as a point less the corner
   * of its cell, cancels the far parts, and needs to be a pair no longer. Nor does a choice between
   * a cell and one that has wrapped.
   */
  private Value combine(Value old, List<Value> operands, Value near, Value far) {
    List<Integer> depths =
        operands.stream()
            .filter(NearFarArithmetic::isPair)
            .map(this::depth)
            .distinct()
            .sorted()
            .toList();
    boolean sum = old.is(Op.ADD) || old.is(Op.SUB) || old.is(Op.FMA);
    boolean whole =
        !old.is(Op.FMA)
            && depths.getFirst() > 1
            && LinearOps.summands(old).stream().map(operands::get).allMatch(this::isWhole);
    if (old.is(Op.SUB) && isSkewedCell(operands.get(1), operands.get(0))) {
      return of(near, far, depths.getFirst());
    }
    Value pair = of(near, far, new PairKind(depths.getLast(), whole));
    boolean wraps =
        old.is(Op.SELECT)
            && depths.getLast() > 1
            && !operands.subList(1, 3).stream().allMatch(NearFarArithmetic::isPair);
    return (sum && depths.size() > 1) || wraps ? whole(pair) : pair;
  }

  /**
   * A pair less its own remainder. Taken from the reduced pair, that leaves a whole number of
   * periods. Taken from the near part, it would leave each pixel another rounding error.
   */
  private @Nullable Value corner(Value pair, Value rest) {
    boolean fraction = rest.is(Op.FRACT);
    if (!fraction && !(rest.is(Op.MOD) && rest.operand(0).equals(reduce(pair, rest.operand(1))))) {
      return null;
    }
    Value far = far(pair);
    return of(
        ir.apply(Op.SUB, rest.operand(0), rest),
        fraction ? wholeCells(far) : ir.apply(Op.SUB, far, ir.apply(Op.MOD, far, rest.operand(1))),
        new PairKind(depth(pair) + 1, fraction));
  }

  /**
   * Whether it is the cell of a point plus another motion, as in a simplex noise. The far parts of
   * their difference cancel only once the skew has been added back.
   */
  private boolean isSkewedCell(Value cell, Value point) {
    Value far = far(cell);
    return isPair(point)
        && far.is(Op.FLOOR)
        && far.operand(0).is(Op.ADD)
        && far.operand(0).operands().contains(far(point));
  }

  /** Components that stand still stay plain zeros, so that a swizzle of them is no pair. */
  private Value wholeCells(Value far) {
    if (far.expr() instanceof Expr.Construct(Type type, List<Value> parts)) {
      return ir.construct(type, parts.stream().map(this::wholeCells).toList());
    }
    return far.isAll(0) ? far : ir.apply(Op.FLOOR, far);
  }

  private @Nullable Value product(Op op, Value a, Value b) {
    if (isPair(a) && isPair(b)) {
      return null;
    }
    scales.add(isPair(a) ? b : a);
    return isPair(a)
        ? of(ir.apply(op, near(a), b), ir.apply(op, far(a), b), depth(a))
        : of(ir.apply(op, a, near(b)), ir.apply(op, a, far(b)), depth(b));
  }

  private @Nullable Value fused(Value old, Value a, Value b, Value c) {
    if (isPair(a) && isPair(b)) {
      return null;
    }
    if (isPair(a) || isPair(b)) {
      scales.add(isPair(a) ? b : a);
    }
    Value far = isPair(b) ? ir.apply(Op.MUL, a, far(b)) : algebra.scale(Op.MUL, far(a), near(b));
    Value near = ir.apply(Op.FMA, near(a), near(b), near(c));
    return combine(old, List.of(a, b, c), near, algebra.add(far, far(c)));
  }

  private Value mixed(Value a, Value b, Value weight) {
    scales.add(weight);
    return of(
        ir.apply(Op.MIX, near(a), near(b), weight),
        ir.apply(Op.MIX, far(a), far(b), weight),
        Math.max(depth(a), depth(b)));
  }

  /** The pair, less a whole number. */
  private Value reduce(Value pair) {
    return ir.apply(Op.ADD, near(pair), ir.apply(Op.FRACT, far(pair)));
  }

  /**
   * The pair, less whole turns. A remainder by a float's 2 pi would be out by half a radian at 2e7.
   * The far part of a motion has ten bits, so its product with {@link #TURNS_HIGH} is exact.
   */
  private Value reduceAngle(Value pair) {
    Value high = ir.apply(Op.FRACT, ir.apply(Op.MUL, far(pair), ir.number(TURNS_HIGH)));
    Value low = ir.apply(Op.MUL, far(pair), ir.number(1 / Math.TAU - TURNS_HIGH));
    Value turns = ir.apply(Op.FRACT, ir.apply(Op.ADD, high, low));
    return ir.apply(Op.ADD, near(pair), ir.apply(Op.MUL, turns, ir.number(Math.TAU)));
  }

  /** The pair, less a multiple of a period. */
  private Value reduce(Value pair, Value period) {
    scales.add(period);
    return ir.apply(Op.ADD, near(pair), ir.apply(Op.MOD, far(pair), period));
  }
}

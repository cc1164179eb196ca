package dev.cloudloom.compiler.pass.skip;

import dev.cloudloom.compiler.analysis.ExclusiveCost;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.WeightedSum;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * A saturating operation, such as {@code smoothstep(a, b, x)}, {@code clamp(x, a, b)} or {@code x >
 * a}: outside its edges, only the side on which {@code x} lies matters.
 *
 * @param operand the position of {@code x}
 * @param floors below all of these, every {@code x} gives one result; empty if there is no such
 *     side
 * @param ceilings the same, above
 * @param edgeIsBelow whether an {@code x} on an edge gives the result of one below it, or above it
 */
record Saturation(int operand, List<Value> floors, List<Value> ceilings, boolean edgeIsBelow) {
  /** A test is worth making only if it succeeds over at least this share of the sum's range. */
  private static final double LEAST_SHARE = 0.1;

  /** And only if it saves this much work on average, to pay for itself. */
  private static final int LEAST_SAVING = 16;

  /**
   * The largest share of a sum that may be unknown at a test. With more, the test mostly fails,
   * since a noise seldom nears its bounds.
   */
  private static final double MOST_UNKNOWN = 0.25;

  /**
   * A test of a sum's bounds, made after its first {@code given} terms.
   *
   * @param chance an estimate of how often it succeeds
   */
  record Test(int given, boolean below, boolean above, double chance) {}

  /** One for each operand in which a value saturates. */
  static List<Saturation> of(Value value) {
    if (!(value.expr() instanceof Expr.Apply(Op op, List<Value> operands))
        || !operands.getFirst().type().equals(Type.FLOAT)) {
      return List.of();
    }
    List<Value> none = List.of();
    List<Value> a = operands.subList(0, 1);
    List<Value> z = List.of(operands.getLast());
    return switch (op) {
      case SMOOTHSTEP ->
          List.of(new Saturation(2, operands.subList(0, 2), operands.subList(0, 2), true));
      case CLAMP -> List.of(new Saturation(0, operands.subList(1, 2), z, true));
      case MAX -> List.of(new Saturation(0, z, none, true), new Saturation(1, a, none, true));
      case MIN -> List.of(new Saturation(0, none, z, false), new Saturation(1, none, a, false));
      case GREATER, LESS_EQUAL, STEP ->
          List.of(new Saturation(0, z, z, true), new Saturation(1, a, a, false));
      case LESS, GREATER_EQUAL ->
          List.of(new Saturation(0, z, z, false), new Saturation(1, a, a, true));
      default -> List.of();
    };
  }

  /**
   * Where to test a sum. Each test can skip at least {@code worth}, and comes at least that much
   * work after the last.
   */
  List<Test> tests(WeightedSum sum, ExclusiveCost costs, Ranges ranges, int worth) {
    List<Test> tests = new ArrayList<>();
    long left = sum.terms().stream().mapToLong(costs::ofRead).sum();
    long leftAtLastTest = Long.MAX_VALUE;
    for (int given = 0; left >= worth; left -= costs.ofRead(sum.terms().get(given++))) {
      boolean promising =
          given == 0 ? differsByPixel(sum, costs) : sum.unknownShare(given) <= MOST_UNKNOWN;
      if (!promising || leftAtLastTest - left < worth) {
        continue;
      }
      Test test = test(sum, given, ranges);
      if ((test.below() || test.above()) && test.chance() * left >= LEAST_SAVING) {
        tests.add(test);
        leftAtLastTest = left;
      }
    }
    return tests;
  }

  /** A test of those sides that a sum is often found on, after so many of its terms. */
  Test test(WeightedSum sum, int given, Ranges ranges) {
    WeightedSum.Bounds<Interval> bounds = sum.ranges(given);
    double below = least(floors, edge -> shareBelow(bounds.high(), ranges.range(edge)));
    double above = least(ceilings, edge -> shareBelow(ranges.range(edge), bounds.low()));
    double chance = below + above;
    if (given > 0 && sum.isMostlyTerms()) {
      chance = inABell(below, sum.deviation(given)) + inABell(above, sum.deviation(given));
    }
    return new Test(given, below >= LEAST_SHARE, above >= LEAST_SHARE, chance);
  }

  /** How often a normal value lies in some share of its range, counted from one end. */
  private static double inABell(double share, double deviation) {
    return share <= 0 ? 0 : 1 / (1 + StrictMath.exp(1.7 * (0.5 - share) / deviation));
  }

  /**
   * Whether a test before the first term can differ between pixels. If not, it could only find that
   * a parameter has turned the whole effect off.
   */
  private boolean differsByPixel(WeightedSum sum, ExclusiveCost costs) {
    List<Value> read = new ArrayList<>(floors);
    read.addAll(ceilings);
    sum.operations().forEach(operation -> read.addAll(operation.operands()));
    read.removeAll(sum.operations());
    read.removeAll(sum.terms());
    return read.stream().anyMatch(costs::varies);
  }

  private static double least(List<Value> edges, ToDoubleFunction<Value> share) {
    return edges.stream().mapToDouble(share).min().orElse(0);
  }

  /** The share of the range of {@code a - b} that is negative. If unbounded, a half or none. */
  private static double shareBelow(Interval a, Interval b) {
    double lead = b.high() - a.low();
    double lag = a.high() - b.low();
    if (!(lead > 0)) {
      return 0;
    }
    return Double.isInfinite(lead + lag) ? 0.5 : Math.min(1, lead / (lead + lag));
  }

  /** IR that is true when every value within the bounds gives the same result. */
  Value isSettled(
      Builder ir, Test test, WeightedSum.Bounds<Value> bounds, UnaryOperator<Value> copy) {
    Value settled = ir.bool(false);
    if (test.below()) {
      Value floor = ir.apply(Op.MIN, copy.apply(floors.getFirst()), copy.apply(floors.getLast()));
      settled = ir.apply(edgeIsBelow ? Op.LESS_EQUAL : Op.LESS, bounds.high(), floor);
    }
    if (test.above()) {
      Value top = ir.apply(Op.MAX, copy.apply(ceilings.getFirst()), copy.apply(ceilings.getLast()));
      Op beyond = edgeIsBelow ? Op.GREATER : Op.GREATER_EQUAL;
      settled = ir.apply(Op.OR, settled, ir.apply(beyond, bounds.low(), top));
    }
    return settled;
  }
}

package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A float seen as a weighted sum of costly, bounded <em>terms</em>, such as the octaves of a noise.
 * Rounding never reverses the order of two numbers, so the same operations on the bounds of some
 * terms give exact bounds for the whole, without computing those terms.
 */
public final class WeightedSum {
  /** The least that a term costs. Cheaper ones are simply computed. */
  static final int LEAST_TERM = 40;

  /** Anything larger counts as unbounded, so that no bound overflows where the sum does not. */
  private static final double LARGEST_TERM = 1e12;

  /** The most operations in one sum, which keeps the analysis linear and each bound cheap. */
  private static final int MAX_OPERATIONS = 48;

  /**
   * The arithmetic for bounds: intervals, to judge whether a test would pay, or IR, to emit the
   * test.
   */
  public interface BoundsArithmetic<T> {
    T of(Value value);

    T number(double number);

    T apply(Op op, List<T> operands);
  }

  /** From the least that a value can be to the most. */
  public record Bounds<T>(T low, T high) {}

  private final Value whole;
  private final ExclusiveCost costs;
  private final Ranges ranges;

  /** The operations between the whole and its terms, with the operands that lead to terms. */
  private final Map<Value, List<Value>> operations = new HashMap<>();

  /** How much each term can change the sum. */
  private final Map<Value, Double> spans = new HashMap<>();

  private final List<Value> terms = new ArrayList<>();

  public WeightedSum(Value whole, ExclusiveCost costs, Ranges ranges) {
    this.whole = whole;
    this.costs = costs;
    this.ranges = ranges;
    addTerms(whole, 1);
    terms.sort(Comparator.comparing(this::span).reversed());
  }

  /** The share of the sum's range that is still unknown after its first {@code given} terms. */
  public double unknownShare(int given) {
    return terms.stream().skip(given).mapToDouble(this::span).sum()
        / terms.stream().mapToDouble(this::span).sum();
  }

  /**
   * Whether the terms make up most of the sum's range. Its values then gather round the middle of
   * that range, as those of any sum of noises do.
   */
  public boolean isMostlyTerms() {
    Interval range = ranges.range(whole);
    return terms.stream().mapToDouble(this::span).sum() >= 0.75 * (range.high() - range.low());
  }

  /**
   * An estimate of the standard deviation of the first {@code given} terms' sum, as a share of its
   * range. A noise's is about 0.22, and that of a loop over octaves 0.125.
   */
  public double deviation(int given) {
    double variance = 0;
    double range = 0;
    for (Value term : terms.subList(0, given)) {
      boolean octaves =
          term.expr() instanceof Expr.Result(Value tuple, _) && tuple.expr() instanceof Expr.Loop;
      double deviation = (octaves ? 0.125 : 0.22) * span(term);
      variance += deviation * deviation;
      range += span(term);
    }
    return Math.sqrt(variance) / range;
  }

  private double span(Value term) {
    return spans.getOrDefault(term, 0.0);
  }

  /** The terms, with those that can change the sum most first. */
  public List<Value> terms() {
    return terms;
  }

  public Set<Value> operations() {
    return operations.keySet();
  }

  /** The bounds of the sum when only its first {@code given} terms are computed. */
  public <T> Bounds<T> bounds(int given, BoundsArithmetic<T> domain) {
    Map<Value, Bounds<T>> missing = new HashMap<>();
    for (Value term : terms.subList(given, terms.size())) {
      Interval range = ranges.range(term);
      missing.put(term, new Bounds<>(domain.number(range.low()), domain.number(range.high())));
    }
    return bounds(whole, missing, domain);
  }

  /** The bounds of the sum when each of these terms is known only to be within some. */
  public <T> Bounds<T> boundsWithTerms(Map<Value, Bounds<T>> known, BoundsArithmetic<T> domain) {
    return bounds(whole, known, domain);
  }

  /** The ranges that those bounds have. */
  public Bounds<Interval> ranges(int given) {
    return bounds(given, new Intervals());
  }

  private void addTerms(Value value, double weight) {
    List<Value> costly = costlyOperands(value);
    if (costly.isEmpty()) {
      Interval range = ranges.range(value);
      if (range.abs().high() <= LARGEST_TERM) {
        terms.add(value);
        spans.put(value, weight * (range.high() - range.low()));
      }
      return;
    }
    operations.put(value, costly);
    for (Value operand : costly) {
      int at = value.operands().indexOf(operand);
      double factor = isFactor(value, at) ? ranges.range(value.operand(1 - at)).abs().high() : 1;
      factor = value.is(Op.DIV) ? 1 / factor : factor;
      addTerms(operand, Double.isFinite(factor) && factor > 0 ? weight * factor : weight);
    }
  }

  /**
   * The operands that lead to terms. Empty if the value is itself a term: it is no sum or scaling,
   * or its operands share so much work that skipping one saves little.
   */
  private List<Value> costlyOperands(Value value) {
    if (!Idioms.isSumOrScaling(value)
        || operations.size() >= MAX_OPERATIONS
        || operandsShareMuch(value)) {
      return List.of();
    }
    List<Value> operands = new ArrayList<>(value.operands());
    if (isFactor(value, 0)) {
      // One factor is always computed: the divisor, or else the cheaper one.
      boolean second = costs.ofRead(value.operand(1)) <= costs.ofRead(value.operand(0));
      operands.remove(second || value.is(Op.DIV) ? 1 : 0);
    }
    operands.removeIf(operand -> costs.ofRead(operand) < LEAST_TERM);
    return operands;
  }

  /** Octaves that each turn the last one's coordinates share that work, but it is little. */
  private boolean operandsShareMuch(Value value) {
    long apart = value.operands().stream().mapToLong(costs::ofRead).sum();
    return costs.ofRead(value) - apart >= Math.max(LEAST_TERM, apart / 2);
  }

  private static boolean isFactor(Value operation, int operand) {
    return operand < 2 && Idioms.isScaling(operation);
  }

  private <T> Bounds<T> bounds(
      Value value, Map<Value, Bounds<T>> missing, BoundsArithmetic<T> domain) {
    Bounds<T> term = missing.get(value);
    if (term != null) {
      return term;
    } else if (!lacks(value, missing)) {
      return new Bounds<>(domain.of(value), domain.of(value));
    }
    Op op = ((Expr.Apply) value.expr()).op();
    List<Bounds<T>> operands =
        value.operands().stream().map(v -> bounds(v, missing, domain)).toList();
    List<T> lows = new ArrayList<>(operands.stream().map(Bounds::low).toList());
    List<T> highs = new ArrayList<>(operands.stream().map(Bounds::high).toList());
    int unknown = isFactor(value, 0) && !lacks(value.operand(0), missing) ? 1 : 0;
    Interval slope = isFactor(value, 0) ? ranges.range(value.operand(1 - unknown)) : Interval.UNIT;
    if (op == Op.SUB || op == Op.NEG) {
      swap(lows, highs, lows.size() - 1);
    } else if (slope.high() <= 0) {
      swap(lows, highs, unknown);
    }
    T low = domain.apply(op, lows);
    T high = domain.apply(op, highs);
    if (slope.low() >= 0 || slope.high() <= 0 || !lacks(value.operand(unknown), missing)) {
      return new Bounds<>(low, high);
    }
    // The sign of the other factor is known only at run time.
    swap(lows, highs, unknown);
    return new Bounds<>(
        domain.apply(Op.MIN, List.of(low, domain.apply(op, lows))),
        domain.apply(Op.MAX, List.of(high, domain.apply(op, highs))));
  }

  private boolean lacks(Value value, Map<Value, ?> missing) {
    return missing.containsKey(value)
        || operations.getOrDefault(value, List.of()).stream().anyMatch(v -> lacks(v, missing));
  }

  private static <T> void swap(List<T> lows, List<T> highs, int at) {
    lows.set(at, highs.set(at, lows.get(at)));
  }

  /** Estimates only: they ignore rounding. */
  private final class Intervals implements BoundsArithmetic<Interval> {
    @Override
    public Interval of(Value value) {
      return ranges.range(value);
    }

    @Override
    public Interval number(double number) {
      return Interval.point(number);
    }

    @Override
    public Interval apply(Op op, List<Interval> operands) {
      Interval a = operands.getFirst();
      Interval z = operands.getLast();
      return switch (op) {
        case ADD -> a.plus(z);
        case SUB -> a.plus(z.negated());
        case NEG -> a.negated();
        case MUL -> a.times(z);
        case FMA -> a.times(operands.get(1)).plus(z);
        case DIV -> IntervalArithmetic.quotient(a, z);
        case MIN -> a.min(z);
        case MAX -> a.max(z);
        default -> throw new IllegalArgumentException(op + " is in no sum");
      };
    }
  }
}

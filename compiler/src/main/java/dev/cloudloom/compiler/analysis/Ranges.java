package dev.cloudloom.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueList;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Range analysis. It finds for each value an interval that contains all its components, in every
 * iteration and every call. Uniforms may hold anything: a parameter's range counts through the
 * clamp that enforces it.
 */
public final class Ranges {
  /** After this many sweeps, carried values that still grow may hold anything. */
  private static final int MOST_SWEEPS = 6;

  /**
   * After this many different argument ranges, a function is analysed once more, for any arguments.
   */
  private static final int CONTEXTS = 32;

  /** The most iterations of a loop that are followed one by one. */
  public static final int MOST_FOLLOWED = 12;

  private final ValueMap<Interval> ranges;
  private final Map<Function, BodyAnalysis> bodies = new HashMap<>();
  private final boolean close;

  /** The hull over all the runs of a loop that was followed. */
  private final Map<InIteration, Interval> followedRanges = new HashMap<>();

  private record InIteration(Scope loop, int iteration, Value value) {}

  private Ranges(List<Value> roots, boolean close) {
    this.close = close;
    BodyAnalysis main = new BodyAnalysis(roots);
    main.analyse(List.of());
    ranges = new ValueMap<>(Walk.everything(roots).size());
    main.report();
    bodies.values().forEach(BodyAnalysis::report);
  }

  public static Ranges of(List<Value> roots) {
    return new Ranges(roots, false);
  }

  /**
   * A slower analysis that is precise enough to bound noises. It uses {@link Correlations}, and
   * follows short loops iteration by iteration.
   */
  public static Ranges closely(List<Value> roots) {
    return new Ranges(roots, true);
  }

  /** The range of a value that is neither a tuple nor an image. */
  public Interval range(Value value) {
    return requireNonNull(ranges.get(value), "not a value of this program");
  }

  /**
   * The range in each iteration of something that a loop's next values read directly. Only {@link
   * #closely} tells the iterations apart, and only in a loop that it follows in every call.
   */
  public List<Interval> byIteration(Expr.Loop loop, Value operand) {
    boolean followed = range(loop.count()).high() <= MOST_FOLLOWED;
    Interval any = range(operand);
    return IntStream.range(0, (int) Math.min(loop.limit(), range(loop.count()).high()))
        .mapToObj(i -> new InIteration(loop.scope(), i, operand))
        .map(key -> followed ? followedRanges.getOrDefault(key, any) : any)
        .toList();
  }

  private List<Interval> call(Function function, List<Interval> arguments) {
    BodyAnalysis body = bodies.computeIfAbsent(function, _ -> new BodyAnalysis(function.results()));
    if (body.calls.size() >= CONTEXTS && !body.calls.containsKey(arguments)) {
      arguments = function.parameters().stream().map(Ranges::anything).toList();
    }
    return body.calls.computeIfAbsent(arguments, body::analyse);
  }

  private static Interval anything(Value value) {
    return value.type() instanceof Type.Image ? Interval.ALL : Interval.of(value.type().scalar());
  }

  /** What is known of a value in one body. */
  private static final class ValueRange {
    final Value value;
    final ValueRange[] operands;

    /**
     * The range in the latest sweep. A tuple has none, but counts as changed when its operands do.
     */
    Interval now = Interval.ALL;

    boolean changed;

    /** The hull over all the calls so far. */
    @Nullable Interval ever;

    ValueRange(Value value) {
      this.value = value;
      this.operands = new ValueRange[value.operands().size()];
    }

    boolean isStale() {
      for (ValueRange operand : operands) {
        if (operand.changed) {
          return true;
        }
      }
      return value.expr() instanceof Expr.Variable;
    }
  }

  /** The program itself, or a function. Each sweep computes only what can have changed. */
  private final class BodyAnalysis {
    final Map<List<Interval>, List<Interval>> calls = new HashMap<>();

    private final List<Value> roots;
    private final ValueRange[] order;
    private final ValueMap<ValueRange> states;
    private final Map<Scope, Expr.Loop> loops = new HashMap<>();
    private List<Interval> arguments = List.of();
    private boolean swept;
    private int sweep;
    private boolean grew;

    BodyAnalysis(List<Value> roots) {
      ValueList values = Walk.values(roots);
      this.roots = roots;
      this.order = new ValueRange[values.size()];
      this.states = new ValueMap<>(order.length);
      for (Value value : values) {
        ValueRange state = new ValueRange(value);
        for (int i = 0; i < state.operands.length; i++) {
          state.operands[i] = state(value.operand(i));
        }
        order[states.size()] = state;
        states.put(value, state);
        if (value.expr() instanceof Expr.Loop loop) {
          loops.put(loop.scope(), loop);
        }
      }
    }

    /** The ranges of the results, for these ranges of the arguments. */
    List<Interval> analyse(List<Interval> arguments) {
      this.arguments = arguments;
      sweep = 0;
      do {
        grew = false;
        for (ValueRange state : order) {
          update(state);
        }
        swept = true;
        sweep++;
      } while (grew);
      if (close && loops.values().stream().anyMatch(this::isShort)) {
        narrow();
      }
      for (ValueRange state : order) {
        state.ever = state.ever == null ? state.now : state.ever.hull(state.now);
      }
      return get(roots);
    }

    private void update(ValueRange state) {
      // Correlations read more than a value's direct operands, so with them every value is
      // recomputed.
      state.changed = !swept || close || state.isStale();
      if (state.changed && !(state.value.type() instanceof Type.Tuple)) {
        Interval before = state.now;
        state.now = compute(state);
        state.changed = state.now.low() != before.low() || state.now.high() != before.high();
      }
    }

    void report() {
      for (ValueRange state : order) {
        Interval ever = requireNonNull(state.ever);
        Interval elsewhere = ranges.put(state.value, ever);
        if (elsewhere != null) {
          ranges.put(state.value, ever.hull(elsewhere));
        }
      }
    }

    private boolean isShort(Expr.Loop loop) {
      return get(loop.count()).high() <= MOST_FOLLOWED && loop.collected().isEmpty();
    }

    /** Sweeps once more, with closer results for short loops. Variables keep their ranges. */
    private void narrow() {
      Map<Value, List<Interval>> followed = new HashMap<>();
      for (ValueRange state : order) {
        Value value = state.value;
        if (value.expr() instanceof Expr.Loop loop && isShort(loop)) {
          followed.put(value, follow(loop));
        } else if (value.expr() instanceof Expr.Result(Value tuple, int slot)
            && followed.containsKey(tuple)) {
          state.now = state.now.within(followed.get(tuple).get(slot));
        } else if (!value.isLeaf() && !(value.type() instanceof Type.Tuple)) {
          state.now = state.now.within(compute(state));
        }
      }
    }

    /**
     * The ranges of a loop's results, found by following its iterations one by one. Calls and inner
     * loops keep the ranges that were found for all iterations together.
     */
    private List<Interval> follow(Expr.Loop loop) {
      List<ValueRange> body =
          Walk.inside(loop.scope(), loop.next()).stream()
              .filter(
                  v ->
                      !(v.isLeaf()
                          || v.expr() instanceof Expr.Result
                          || v.type() instanceof Type.Tuple))
              .map(this::state)
              .toList();
      // A variable that the body never reads has no state yet.
      List<ValueRange> variables =
          loop.scope().variables().stream()
              .map(v -> states.computeIfAbsent(v, ValueRange::new))
              .toList();
      Map<ValueRange, Interval> anyIteration = new HashMap<>();
      body.forEach(state -> anyIteration.put(state, state.now));
      variables.forEach(state -> anyIteration.put(state, state.now));
      Interval count = get(loop.count());
      double fewest = loop.leavesEarly() ? Math.min(1, count.low()) : count.low();
      List<Interval> carried = get(loop.initial());
      List<Interval> results = new ArrayList<>(carried);
      for (int iteration = 0; iteration < count.high(); iteration++) {
        variables.getFirst().now = Interval.point(iteration);
        for (int i = 0; i < carried.size(); i++) {
          variables.get(i + 1).now = carried.get(i);
        }
        body.forEach(
            state -> state.now = compute(state).within(requireNonNull(anyIteration.get(state))));
        carried = get(loop.next());
        record(loop, iteration);
        for (int i = 0; i < carried.size(); i++) {
          results.set(i, iteration < fewest ? carried.get(i) : carried.get(i).hull(results.get(i)));
        }
      }
      anyIteration.forEach((state, range) -> state.now = range);
      return results;
    }

    private void record(Expr.Loop loop, int iteration) {
      for (Value next : loop.next()) {
        for (Value operand : next.operands()) {
          followedRanges.merge(
              new InIteration(loop.scope(), iteration, operand), get(operand), Interval::hull);
        }
      }
    }

    private Interval compute(ValueRange state) {
      Value value = state.value;
      return switch (value.expr()) {
        case Expr.Apply apply -> apply(apply.op(), value, state.operands);
        case Expr.Constant(Literal literal) -> Interval.of(literal);
        case Expr.Input(Builtin builtin) -> input(builtin);
        case Expr.Uniform _ -> anything(value);
        case Expr.Variable(Scope scope, int slot) -> variable(value, scope, slot);
        case Expr.Construct _ -> hull(state.operands);
        case Expr.Swizzle _, Expr.Element _ -> state.operands[0].now;
        case Expr.Result(Value tuple, int slot) -> result(tuple, slot);
        case Expr.Loop _, Expr.Call _ -> throw new IllegalArgumentException("a tuple");
      };
    }

    private static Interval hull(ValueRange[] parts) {
      Interval all = parts[0].now;
      for (ValueRange part : parts) {
        all = all.hull(part.now);
      }
      return all;
    }

    private Interval apply(Op op, Value value, ValueRange[] operands) {
      int last = operands.length - 1;
      Interval plain =
          IntervalArithmetic.of(
              op, value, operands[0].now, operands[Math.min(1, last)].now, operands[last].now);
      return close ? new Correlations(this::get).narrow(value, plain) : plain;
    }

    private static Interval input(Builtin builtin) {
      return switch (builtin) {
        case COLUMN, ROW -> new Interval(0, 1 << 24);
        case RESOLUTION, SCENE_DISTANCE -> new Interval(0, Double.POSITIVE_INFINITY);
        default -> Interval.ALL;
      };
    }

    private Interval variable(Value variable, Scope scope, int slot) {
      Expr.Loop loop = loops.get(scope);
      if (loop == null) {
        return arguments.get(slot);
      } else if (slot == 0) {
        return new Interval(0, Math.max(0, get(loop.count()).high() - 1));
      }
      Interval start = get(loop.initial().get(slot - 1));
      if (sweep == 0) {
        grew = true;
        return start;
      }
      Interval before = get(variable);
      Interval now = before.hull(start).hull(get(loop.next().get(slot - 1)));
      Interval widened = sweep < MOST_SWEEPS ? widen(before, now, variable) : anything(variable);
      grew |= !widened.equals(before);
      return widened;
    }

    /**
     * Widening: a bound that moved jumps to 0, 1 or the type's limit, so that the sweeps terminate.
     */
    private static Interval widen(Interval before, Interval now, Value variable) {
      Interval limit = anything(variable);
      return new Interval(
          now.low() == before.low() ? now.low() : now.low() >= 0 ? 0 : limit.low(),
          now.high() == before.high() ? now.high() : now.high() <= 1 ? 1 : limit.high());
    }

    private Interval result(Value tuple, int slot) {
      if (!(tuple.expr() instanceof Expr.Loop loop)) {
        return call(((Expr.Call) tuple.expr()).function(), get(tuple.operands())).get(slot);
      }
      int carried = loop.next().size();
      return slot < carried
          ? get(loop.initial().get(slot)).hull(get(loop.next().get(slot)))
          : get(loop.collected().get(slot - carried));
    }

    private Interval get(Value value) {
      return state(value).now;
    }

    private ValueRange state(Value value) {
      return requireNonNull(states.get(value));
    }

    private List<Interval> get(List<Value> values) {
      List<Interval> intervals = new ArrayList<>(values.size());
      for (Value value : values) {
        intervals.add(get(value));
      }
      return intervals;
    }
  }
}

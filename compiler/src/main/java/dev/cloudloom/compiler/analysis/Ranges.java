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
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An interval for each value that holds all its components, in every turn and every call. Uniforms
 * may hold anything: a parameter's range counts through the clamp that enforces it.
 */
public final class Ranges {
  /** After this many sweeps, carried values that still grow may hold anything. */
  private static final int PATIENCE = 6;

  /** After this many kinds of call, a function is analysed once more, for any arguments. */
  private static final int CONTEXTS = 32;

  /** The most turns of a loop that are followed one by one. */
  private static final int SHORT = 12;

  private final Map<Value, Interval> ranges = new ValueMap<>();
  private final Map<Function, Map<List<Interval>, List<Interval>>> calls = new HashMap<>();

  private final boolean close;

  private Ranges(boolean close) {
    this.close = close;
  }

  public static Ranges of(List<Value> roots) {
    return analyse(roots, false);
  }

  /** Takes longer, to bound noises: it heeds {@link Correlations}, and follows short loops. */
  public static Ranges closely(List<Value> roots) {
    return analyse(roots, true);
  }

  private static Ranges analyse(List<Value> roots, boolean close) {
    Ranges analysis = new Ranges(close);
    analysis.new Body(List.of()).analyse(roots);
    return analysis;
  }

  /** The range of a value that is neither a tuple nor an image. */
  public Interval range(Value value) {
    return requireNonNull(ranges.get(value), "not a value of this program");
  }

  private List<Interval> call(Function function, List<Interval> arguments) {
    Map<List<Interval>, List<Interval>> known =
        calls.computeIfAbsent(function, _ -> new HashMap<>());
    if (known.size() >= CONTEXTS && !known.containsKey(arguments)) {
      arguments = function.parameters().stream().map(Ranges::anything).toList();
    }
    List<Interval> results = known.get(arguments);
    if (results == null) {
      results = new Body(arguments).analyse(function.results());
      known.put(arguments, results);
    }
    return results;
  }

  private static Interval anything(Value value) {
    return value.type() instanceof Type.Image ? Interval.ALL : Interval.of(value.type().scalar());
  }

  /** The program itself, or a function under one kind of call. */
  private final class Body {
    private final List<Interval> arguments;
    private final Map<Value, Interval> here = new ValueMap<>();
    private final Map<Scope, Expr.Loop> loops = new HashMap<>();
    private int sweep;
    private boolean grew;

    Body(List<Interval> arguments) {
      this.arguments = arguments;
    }

    List<Interval> analyse(List<Value> roots) {
      List<Value> order = Walk.values(roots);
      for (Value value : order) {
        if (value.expr() instanceof Expr.Loop loop) {
          loops.put(loop.scope(), loop);
        }
      }
      do {
        grew = false;
        for (Value value : order) {
          if (!(value.type() instanceof Type.Tuple)) {
            here.put(value, compute(value));
          }
        }
        sweep++;
      } while (grew);
      if (close && loops.values().stream().anyMatch(this::isShort)) {
        narrow(order);
      }
      here.forEach((value, range) -> ranges.merge(value, range, Interval::hull));
      return get(roots);
    }

    private boolean isShort(Expr.Loop loop) {
      return get(loop.count()).high() <= SHORT && loop.collected().isEmpty();
    }

    /** Sweeps once more, with closer results for short loops. Variables keep their ranges. */
    private void narrow(List<Value> order) {
      Map<Value, List<Interval>> followed = new HashMap<>();
      for (Value value : order) {
        if (value.expr() instanceof Expr.Loop loop && isShort(loop)) {
          followed.put(value, follow(loop));
        } else if (value.expr() instanceof Expr.Result(Value tuple, int slot)
            && followed.containsKey(tuple)) {
          here.put(value, get(value).within(followed.get(tuple).get(slot)));
        } else if (!value.isLeaf() && !(value.type() instanceof Type.Tuple)) {
          here.put(value, get(value).within(compute(value)));
        }
      }
    }

    /** The results, turn by turn. Calls and inner loops keep the ranges that they have in all. */
    private List<Interval> follow(Expr.Loop loop) {
      List<Value> body = Walk.inside(loop.scope(), loop.next());
      body.removeIf(v -> v.isLeaf() || v.expr() instanceof Expr.Result || !here.containsKey(v));
      Map<Value, Interval> anyTurn = new HashMap<>();
      body.forEach(value -> anyTurn.put(value, get(value)));
      loop.scope().variables().forEach(v -> anyTurn.put(v, here.getOrDefault(v, anything(v))));
      Interval count = get(loop.count());
      double fewest = loop.leavesEarly() ? Math.min(1, count.low()) : count.low();
      List<Interval> carried = get(loop.initial());
      List<Interval> results = new ArrayList<>(carried);
      for (int turn = 0; turn < count.high(); turn++) {
        here.put(loop.counter(), Interval.point(turn));
        for (int i = 0; i < carried.size(); i++) {
          here.put(loop.carried().get(i), carried.get(i));
        }
        body.forEach(v -> here.put(v, compute(v).within(requireNonNull(anyTurn.get(v)))));
        carried = get(loop.next());
        for (int i = 0; i < carried.size(); i++) {
          results.set(i, turn < fewest ? carried.get(i) : carried.get(i).hull(results.get(i)));
        }
      }
      here.putAll(anyTurn);
      return results;
    }

    private Interval compute(Value value) {
      return switch (value.expr()) {
        case Expr.Constant(Literal literal) -> Interval.of(literal);
        case Expr.Input(Builtin builtin) -> input(builtin);
        case Expr.Uniform _ -> anything(value);
        case Expr.Variable(Scope scope, int slot) -> variable(value, scope, slot);
        case Expr.Apply(Op op, List<Value> operands) -> apply(op, value, operands);
        case Expr.Construct construct ->
            get(construct.operands()).stream().reduce(Interval::hull).orElseThrow();
        case Expr.Swizzle _, Expr.Element _ -> get(value.operand(0));
        case Expr.Result(Value tuple, int slot) -> result(tuple, slot);
        case Expr.Loop _, Expr.Call _ -> throw new IllegalArgumentException("a tuple");
      };
    }

    private Interval apply(Op op, Value value, List<Value> operands) {
      Interval b = get(operands.get(Math.min(1, operands.size() - 1)));
      Interval plain =
          IntervalArithmetic.of(op, value, get(operands.getFirst()), b, get(operands.getLast()));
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
      Interval widened = sweep < PATIENCE ? widen(before, now, variable) : anything(variable);
      grew |= !widened.equals(before);
      return widened;
    }

    /** A bound that moved jumps to the next of 0, 1 and the type's limit, so that sweeps end. */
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
      return requireNonNull(here.get(value));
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

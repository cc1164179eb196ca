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
import org.jspecify.annotations.Nullable;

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

  private final Map<Value, Interval> ranges;
  private final Map<Function, Body> bodies = new HashMap<>();
  private final boolean close;

  private Ranges(List<Value> roots, boolean close) {
    this.close = close;
    Body main = new Body(roots);
    main.analyse(List.of());
    ranges = new ValueMap<>(Walk.everything(roots).size());
    main.report();
    bodies.values().forEach(Body::report);
  }

  public static Ranges of(List<Value> roots) {
    return new Ranges(roots, false);
  }

  /** Takes longer, to bound noises: it heeds {@link Correlations}, and follows short loops. */
  public static Ranges closely(List<Value> roots) {
    return new Ranges(roots, true);
  }

  /** The range of a value that is neither a tuple nor an image. */
  public Interval range(Value value) {
    return requireNonNull(ranges.get(value), "not a value of this program");
  }

  private List<Interval> call(Function function, List<Interval> arguments) {
    Body body = bodies.computeIfAbsent(function, _ -> new Body(function.results()));
    if (body.calls.size() >= CONTEXTS && !body.calls.containsKey(arguments)) {
      arguments = function.parameters().stream().map(Ranges::anything).toList();
    }
    return body.calls.computeIfAbsent(arguments, body::analyse);
  }

  private static Interval anything(Value value) {
    return value.type() instanceof Type.Image ? Interval.ALL : Interval.of(value.type().scalar());
  }

  /** What is known of a value in one body. */
  private static final class Cell {
    final Value value;
    final Cell[] operands;

    /** In the latest sweep. A tuple has no range, but changes with its operands. */
    Interval now = Interval.ALL;

    boolean changed;

    /** In all the calls so far. */
    @Nullable Interval ever;

    Cell(Value value) {
      this.value = value;
      this.operands = new Cell[value.operands().size()];
    }

    boolean isStale() {
      for (Cell operand : operands) {
        if (operand.changed) {
          return true;
        }
      }
      return value.expr() instanceof Expr.Variable;
    }
  }

  /** The program itself, or a function. Each sweep computes only what can have changed. */
  private final class Body {
    final Map<List<Interval>, List<Interval>> calls = new HashMap<>();

    private final List<Value> roots;
    private final Cell[] order;
    private final Map<Value, Cell> cells;
    private final Map<Scope, Expr.Loop> loops = new HashMap<>();
    private List<Interval> arguments = List.of();
    private boolean swept;
    private int sweep;
    private boolean grew;

    Body(List<Value> roots) {
      List<Value> values = Walk.values(roots);
      this.roots = roots;
      this.order = new Cell[values.size()];
      this.cells = new ValueMap<>(order.length);
      for (Value value : values) {
        Cell cell = new Cell(value);
        for (int i = 0; i < cell.operands.length; i++) {
          cell.operands[i] = cell(value.operand(i));
        }
        order[cells.size()] = cell;
        cells.put(value, cell);
        if (value.expr() instanceof Expr.Loop loop) {
          loops.put(loop.scope(), loop);
        }
      }
    }

    /** The results under one kind of call. */
    List<Interval> analyse(List<Interval> arguments) {
      this.arguments = arguments;
      sweep = 0;
      do {
        grew = false;
        for (Cell cell : order) {
          update(cell);
        }
        swept = true;
        sweep++;
      } while (grew);
      if (close && loops.values().stream().anyMatch(this::isShort)) {
        narrow();
      }
      for (Cell cell : order) {
        cell.ever = cell.ever == null ? cell.now : cell.ever.hull(cell.now);
      }
      return get(roots);
    }

    private void update(Cell cell) {
      // Correlations look past a value's operands.
      cell.changed = !swept || close || cell.isStale();
      if (cell.changed && !(cell.value.type() instanceof Type.Tuple)) {
        Interval before = cell.now;
        cell.now = compute(cell);
        cell.changed = cell.now.low() != before.low() || cell.now.high() != before.high();
      }
    }

    void report() {
      for (Cell cell : order) {
        Interval ever = requireNonNull(cell.ever);
        Interval elsewhere = ranges.put(cell.value, ever);
        if (elsewhere != null) {
          ranges.put(cell.value, ever.hull(elsewhere));
        }
      }
    }

    private boolean isShort(Expr.Loop loop) {
      return get(loop.count()).high() <= SHORT && loop.collected().isEmpty();
    }

    /** Sweeps once more, with closer results for short loops. Variables keep their ranges. */
    private void narrow() {
      Map<Value, List<Interval>> followed = new HashMap<>();
      for (Cell cell : order) {
        Value value = cell.value;
        if (value.expr() instanceof Expr.Loop loop && isShort(loop)) {
          followed.put(value, follow(loop));
        } else if (value.expr() instanceof Expr.Result(Value tuple, int slot)
            && followed.containsKey(tuple)) {
          cell.now = cell.now.within(followed.get(tuple).get(slot));
        } else if (!value.isLeaf() && !(value.type() instanceof Type.Tuple)) {
          cell.now = cell.now.within(compute(cell));
        }
      }
    }

    /** The results, turn by turn. Calls and inner loops keep the ranges that they have in all. */
    private List<Interval> follow(Expr.Loop loop) {
      List<Cell> body =
          Walk.inside(loop.scope(), loop.next()).stream()
              .filter(
                  v ->
                      !(v.isLeaf()
                          || v.expr() instanceof Expr.Result
                          || v.type() instanceof Type.Tuple))
              .map(this::cell)
              .toList();
      // A variable that the body never reads has no cell yet.
      List<Cell> variables =
          loop.scope().variables().stream().map(v -> cells.computeIfAbsent(v, Cell::new)).toList();
      Map<Cell, Interval> anyTurn = new HashMap<>();
      body.forEach(cell -> anyTurn.put(cell, cell.now));
      variables.forEach(cell -> anyTurn.put(cell, cell.now));
      Interval count = get(loop.count());
      double fewest = loop.leavesEarly() ? Math.min(1, count.low()) : count.low();
      List<Interval> carried = get(loop.initial());
      List<Interval> results = new ArrayList<>(carried);
      for (int turn = 0; turn < count.high(); turn++) {
        variables.getFirst().now = Interval.point(turn);
        for (int i = 0; i < carried.size(); i++) {
          variables.get(i + 1).now = carried.get(i);
        }
        body.forEach(cell -> cell.now = compute(cell).within(requireNonNull(anyTurn.get(cell))));
        carried = get(loop.next());
        for (int i = 0; i < carried.size(); i++) {
          results.set(i, turn < fewest ? carried.get(i) : carried.get(i).hull(results.get(i)));
        }
      }
      anyTurn.forEach((cell, range) -> cell.now = range);
      return results;
    }

    private Interval compute(Cell cell) {
      Value value = cell.value;
      return switch (value.expr()) {
        case Expr.Apply apply -> apply(apply.op(), value, cell.operands);
        case Expr.Constant(Literal literal) -> Interval.of(literal);
        case Expr.Input(Builtin builtin) -> input(builtin);
        case Expr.Uniform _ -> anything(value);
        case Expr.Variable(Scope scope, int slot) -> variable(value, scope, slot);
        case Expr.Construct _ -> hull(cell.operands);
        case Expr.Swizzle _, Expr.Element _ -> cell.operands[0].now;
        case Expr.Result(Value tuple, int slot) -> result(tuple, slot);
        case Expr.Loop _, Expr.Call _ -> throw new IllegalArgumentException("a tuple");
      };
    }

    private static Interval hull(Cell[] parts) {
      Interval all = parts[0].now;
      for (Cell part : parts) {
        all = all.hull(part.now);
      }
      return all;
    }

    private Interval apply(Op op, Value value, Cell[] operands) {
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
      return cell(value).now;
    }

    private Cell cell(Value value) {
      return requireNonNull(cells.get(value));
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

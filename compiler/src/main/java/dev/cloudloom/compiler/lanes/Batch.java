package dev.cloudloom.compiler.lanes;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.lanes.Cell.Meaning;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Clocks;
import dev.cloudloom.compiler.reference.Clocks.Clock;
import dev.cloudloom.grammar.InputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;

/**
 * Evaluates a projected value of core primitives for a run of pixels. Each value has an array of
 * bits for each component. It is computed when first read and kept until its clock ticks, so a side
 * of a choice that no pixel takes costs nothing. Packing and unpacking share arrays, and copy none.
 */
public final class Batch {
  public static final int LANES = 256;

  /** At 1 KiB each. */
  private static final int MOST_COMPONENTS = 200_000;

  /** Of primitives and turns, for one run of pixels. */
  private static final int MOST_STEPS = 8_000_000;

  private final Clocks clocks;
  private final Map<Value, Cell> cells = new HashMap<>();
  private final Cell root;
  private final Runnable overworked;
  private Frame frame = new Frame(1, 1, 0, Settings.NONE);
  private int firstPixel;
  private int lanes;
  private int steps;

  /**
   * @param overworked runs for each step that one run of pixels takes past 8 million
   * @throws InputException if the values would take too much memory
   */
  public Batch(Value value, Runnable overworked) {
    this.overworked = overworked;
    List<Value> order = Walk.everything(List.of(value));
    if (order.stream().mapToLong(each -> each.type().size()).sum() > MOST_COMPONENTS) {
      throw new InputException("this graph is too large to interpret");
    }
    clocks = new Clocks(order);
    order.forEach(this::cell);
    root = cell(value);
  }

  public void begin(Frame next) {
    frame = next;
    lanes = Math.min(LANES, next.width() * next.height());
    clocks.eachFrame.tick();
  }

  /** Lanes past the frame's last pixel repeat it. */
  public int[][] evaluate(int first) {
    firstPixel = first;
    steps = 0;
    clocks.eachPixel.tick();
    return root.read();
  }

  private void step() {
    if (steps++ > MOST_STEPS) {
      overworked.run();
    }
  }

  private Cell cell(Value value) {
    Cell cell = cells.get(value);
    if (cell == null) {
      cell = new Cell(value.type().size(), clocks.of(value), meaning(value));
      cells.put(value, cell);
    }
    return cell;
  }

  private Cell[] cells(List<Value> values) {
    return values.stream().map(this::cell).toArray(Cell[]::new);
  }

  private Meaning meaning(Value value) {
    Cell[] operands = cells(value.operands());
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) -> cell -> spread(cell, literal::bits);
      case Expr.Uniform(Parameter parameter) ->
          cell -> spread(cell, frame.settings().literal(parameter)::bits);
      case Expr.Input(Builtin builtin) -> cell -> input(builtin, cell.own());
      // Set by the loop or the call.
      case Expr.Variable _ -> _ -> {};
      case Expr.Apply apply -> primitive(apply, operands);
      case Expr.Construct _ ->
          cell ->
              Arrays.fill(
                  cell.view, Cell.gather(operands, cell.view), cell.view.length, cell.view[0]);
      case Expr.Swizzle(Value _, List<Integer> components) -> {
        int[] order = components.stream().mapToInt(Integer::intValue).toArray();
        yield cell -> {
          int[][] vector = operands[0].read();
          for (int i = 0; i < order.length; i++) {
            cell.view[i] = vector[order[i]];
          }
        };
      }
      case Expr.Element _ -> cell -> element(operands[0].read(), operands[1].read()[0], cell);
      case Expr.Result(Value tuple, int slot) -> {
        int start = ((Type.Tuple) tuple.type()).start(slot);
        yield cell -> cell.show(operands[0].read(), start);
      }
      case Expr.Call call -> call(call.function(), operands);
      case Expr.Loop loop -> loop(loop);
    };
  }

  private void spread(Cell cell, IntUnaryOperator bits) {
    int[][] out = cell.own();
    for (int i = 0; i < out.length; i++) {
      Arrays.fill(out[i], 0, lanes, bits.applyAsInt(i));
    }
  }

  private void input(Builtin builtin, int[][] out) {
    for (int i = 0; i < out.length; i++) {
      for (int lane = 0; lane < lanes; lane++) {
        int pixel = Math.min(firstPixel + lane, frame.width() * frame.height() - 1);
        float input = frame.input(builtin, i, pixel % frame.width(), pixel / frame.width());
        out[i][lane] = Float.floatToRawIntBits(input);
      }
    }
  }

  private void element(int[][] whole, int[] index, Cell cell) {
    int size = cell.view.length;
    if (agree(index)) {
      cell.show(whole, index[0] * size);
      return;
    }
    int[][] out = cell.own();
    for (int i = 0; i < size; i++) {
      for (int lane = 0; lane < lanes; lane++) {
        out[i][lane] = whole[index[lane] * size + i][lane];
      }
    }
  }

  private boolean agree(int[] bits) {
    return Arrays.equals(bits, 0, lanes - 1, bits, 1, lanes);
  }

  private Meaning primitive(Expr.Apply apply, Cell[] operands) {
    Op op = apply.op();
    Value first = apply.operands().getFirst();
    Cell a = operands[0];
    Cell b = operands[Math.min(1, operands.length - 1)];
    Cell c = operands[operands.length - 1];
    if (first.expr() instanceof Expr.Uniform(Parameter image)
        && image.type() instanceof Type.Image) {
      return image(op, image, b);
    }
    Loops.Loop loop = Loops.of(op, first.type().scalar());
    boolean choice = op == Op.SELECT && first.type().isScalar();
    return cell -> {
      step();
      int[][] x = a.read();
      if (choice && agree(x[0])) {
        cell.show((x[0][0] != 0 ? b : c).read(), 0);
        return;
      }
      int[][] y = b.read();
      int[][] z = c.read();
      int[][] out = cell.own();
      for (int i = 0; i < out.length; i++) {
        loop.run(x[choice ? 0 : i], y[i], z[i], out[i], lanes);
      }
    };
  }

  private Meaning image(Op op, Parameter image, Cell offset) {
    // A gradient's texture is made each time that it is asked for, so it is asked once a frame.
    var texture = new AtomicReference<>(Texture.WHITE);
    var fetch = new Cell(0, clocks.eachFrame, _ -> texture.set(frame.settings().texture(image)));
    return cell -> {
      fetch.read();
      Texture pixels = requireNonNull(texture.get());
      if (op == Op.FETCH) {
        int[] at = offset.read()[0];
        int[] out = cell.own()[0];
        for (int lane = 0; lane < lanes; lane++) {
          out[lane] = pixels.fetch(at[lane]);
        }
      } else {
        spread(
            cell,
            axis -> axis == 0 ? pixels.width() : axis == 1 ? pixels.height() : pixels.depth());
      }
    };
  }

  private Meaning call(Function function, Cell[] arguments) {
    Cell[] parameters = cells(function.parameters());
    Cell[] results = cells(function.results());
    Clock clock = clocks.of(function.scope());
    // An argument may call the same function, so all are read before any parameter is set.
    int[][] passed = new int[Arrays.stream(arguments).mapToInt(cell -> cell.view.length).sum()][];
    return cell -> {
      Cell.gather(arguments, passed);
      Cell.scatter(passed, parameters);
      clock.tick();
      Cell.copy(results, cell.own(), lanes);
    };
  }

  /** All lanes take every turn, but one that has left keeps its values. */
  private Meaning loop(Expr.Loop loop) {
    Cell count = cell(loop.count());
    Cell counter = cell(loop.counter());
    Cell until = cell(loop.until());
    Cell[] carried = cells(loop.carried());
    Cell[] initial = cells(loop.initial());
    Cell[] next = cells(loop.next());
    Clock clock = clocks.of(loop.scope());
    int[][] fresh = new int[Arrays.stream(next).mapToInt(cell -> cell.view.length).sum()][LANES];
    int[] turns = new int[LANES];
    int[] live = new int[LANES];
    Loops.Loop select = Loops.of(Op.SELECT, Scalar.BOOL);
    return cell -> {
      int[][] state = cell.own();
      System.arraycopy(count.read()[0], 0, turns, 0, lanes);
      Cell.copy(initial, state, lanes);
      Cell.scatter(state, carried);
      for (int turn = 0; takes(turn, turns, live); turn++) {
        step();
        Arrays.fill(counter.own()[0], 0, lanes, turn);
        clock.tick();
        Cell.copy(next, fresh, lanes);
        int[] done = until.read()[0];
        for (int lane = 0; lane < lanes; lane++) {
          turns[lane] &= done[lane] - 1;
        }
        for (int i = 0; i < state.length; i++) {
          select.run(live, fresh[i], state[i], state[i], lanes);
        }
      }
    };
  }

  /** Finds the lanes that take a turn, and whether there is any. */
  private boolean takes(int turn, int[] turns, int[] live) {
    int any = 0;
    for (int lane = 0; lane < lanes; lane++) {
      live[lane] = turn < turns[lane] ? 1 : 0;
      any |= live[lane];
    }
    return any != 0;
  }
}

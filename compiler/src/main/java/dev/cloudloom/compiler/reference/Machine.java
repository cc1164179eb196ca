package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.ir.Arithmetic;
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
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.reference.Clocks.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One thread's cells for a projected program of core primitives, in one frame. */
final class Machine {
  private final Frame frame;
  private final Clocks clocks;
  private final Map<Value, Cell> cells = new HashMap<>();
  private final Cell[] roots;
  private int column;
  private int row;

  Machine(List<Value> roots, Frame frame) {
    this.frame = frame;
    List<Value> order = Walk.everything(roots);
    clocks = new Clocks(order);
    order.forEach(this::cell);
    this.roots = cells(roots);
  }

  void pixel(int x, int y, int[] out, int at) {
    column = x;
    row = y;
    clocks.eachPixel.tick();
    Cell.gather(roots, out, at);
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

  private Consumer<int[]> meaning(Value value) {
    Cell[] operands = cells(value.operands());
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) -> out -> Arrays.setAll(out, literal::bits);
      case Expr.Uniform(Parameter parameter) ->
          out -> Arrays.setAll(out, frame.settings().literal(parameter)::bits);
      case Expr.Input(Builtin builtin) ->
          out ->
              Arrays.setAll(
                  out, i -> Float.floatToRawIntBits(frame.input(builtin, i, column, row)));
      // Set by the loop or the call.
      case Expr.Variable _ -> _ -> {};
      case Expr.Apply apply -> primitive(apply, operands);
      case Expr.Construct _ ->
          out -> Arrays.fill(out, Cell.gather(operands, out, 0), out.length, out[0]);
      case Expr.Swizzle(Value _, List<Integer> components) -> {
        int[] order = components.stream().mapToInt(Integer::intValue).toArray();
        yield out -> {
          int[] vector = operands[0].read();
          for (int i = 0; i < order.length; i++) {
            out[i] = vector[order[i]];
          }
        };
      }
      case Expr.Element _ ->
          out -> copy(operands[0].read(), operands[1].read()[0] * out.length, out);
      case Expr.Result(Value tuple, int slot) -> {
        int start = ((Type.Tuple) tuple.type()).start(slot);
        yield out -> copy(operands[0].read(), start, out);
      }
      case Expr.Call call -> call(call.function(), operands);
      case Expr.Loop loop -> loop(loop);
    };
  }

  private Consumer<int[]> primitive(Expr.Apply apply, Cell[] operands) {
    Op op = apply.op();
    Value first = apply.operands().getFirst();
    Cell a = operands[0];
    Cell b = operands[Math.min(1, operands.length - 1)];
    Cell c = operands[operands.length - 1];
    if (first.expr() instanceof Expr.Uniform(Parameter image)
        && image.type() instanceof Type.Image) {
      Texture texture = frame.settings().texture(image);
      int[] size = {texture.width(), texture.height(), texture.depth()};
      return op == Op.FETCH
          ? out -> out[0] = texture.fetch(b.read()[0])
          : out -> copy(size, 0, out);
    } else if (op == Op.SELECT && first.type().isScalar()) {
      return out -> copy((a.read()[0] != 0 ? b : c).read(), 0, out);
    }
    Scalar scalar = first.type().scalar();
    return out -> {
      int[] x = a.read();
      int[] y = b.read();
      int[] z = c.read();
      for (int i = 0; i < out.length; i++) {
        out[i] = Arithmetic.evaluate(op, scalar, x[i], y[i], z[i]);
      }
    };
  }

  private Consumer<int[]> call(Function function, Cell[] arguments) {
    Cell[] parameters = cells(function.parameters());
    Cell[] results = cells(function.results());
    Clock clock = clocks.of(function.scope());
    // An argument may call the same function, so all are read before any parameter is set.
    int[] passed = new int[Arrays.stream(arguments).mapToInt(cell -> cell.bits.length).sum()];
    return out -> {
      Cell.gather(arguments, passed, 0);
      Cell.scatter(passed, parameters);
      clock.tick();
      Cell.gather(results, out, 0);
    };
  }

  private Consumer<int[]> loop(Expr.Loop loop) {
    Cell count = cell(loop.count());
    Cell counter = cell(loop.counter());
    Cell until = cell(loop.until());
    Cell[] carried = cells(loop.carried());
    Cell[] initial = cells(loop.initial());
    Cell[] next = cells(loop.next());
    Cell[] collected = cells(loop.collected());
    Clock clock = clocks.of(loop.scope());
    return out -> {
      int turns = count.read()[0];
      if (turns > loop.limit()) {
        throw new IllegalStateException(turns + " turns of a loop limited to " + loop.limit());
      }
      Cell.gather(initial, out, 0);
      for (int turn = 0; turn < turns; turn++) {
        counter.bits[0] = turn;
        Cell.scatter(out, carried);
        clock.tick();
        int table = Cell.gather(next, out, 0);
        for (Cell entry : collected) {
          int size = entry.bits.length;
          System.arraycopy(entry.read(), 0, out, table + turn * size, size);
          table += size * loop.limit();
        }
        if (until.read()[0] != 0) {
          break;
        }
      }
    };
  }

  private static void copy(int[] from, int start, int[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = from[start + i];
    }
  }
}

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
import dev.cloudloom.compiler.reference.Epochs.Epoch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Evaluates roots of core primitives one pixel at a time, for one frame and on one thread. */
final class PixelInterpreter {
  private final Frame frame;
  private final Epochs epochs;
  private final Map<Value, Register> registers = new HashMap<>();
  private final Register[] roots;
  private int column;
  private int row;
  private long iterationsRun;
  private long readsMarked;
  private long operationsRun;

  PixelInterpreter(List<Value> roots, Frame frame) {
    this.frame = frame;
    List<Value> order = Walk.everything(roots);
    epochs = new Epochs(order);
    order.forEach(this::register);
    this.roots = registers(roots);
  }

  void evaluate(int x, int y, int[] out, int at) {
    column = x;
    row = y;
    epochs.eachPixel.advance();
    Register.gather(roots, out, at);
  }

  /** All the work so far. Reads count only if {@link WorkCount} has marked them. */
  WorkCount work() {
    return new WorkCount((double) iterationsRun, (double) readsMarked, (double) operationsRun);
  }

  private Register register(Value value) {
    Register register = registers.get(value);
    if (register == null) {
      register = new Register(value.type().size(), epochs.of(value), evaluator(value));
      registers.put(value, register);
    }
    return register;
  }

  private Register[] registers(List<Value> values) {
    return values.stream().map(this::register).toArray(Register[]::new);
  }

  private Consumer<int[]> evaluator(Value value) {
    Register[] operands = registers(value.operands());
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
          out -> Arrays.fill(out, Register.gather(operands, out, 0), out.length, out[0]);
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

  private Consumer<int[]> primitive(Expr.Apply apply, Register[] operands) {
    Op op = apply.op();
    Value first = apply.operands().getFirst();
    Register a = operands[0];
    Register b = operands[Math.min(1, operands.length - 1)];
    Register c = operands[operands.length - 1];
    if (first.expr() instanceof Expr.Uniform(Parameter image)
        && image.type() instanceof Type.Image) {
      Texture texture = frame.settings().texture(image);
      int[] size = {texture.width(), texture.height(), texture.depth()};
      return op == Op.FETCH
          ? out -> {
            operationsRun += op.cost();
            out[0] = texture.fetch(b.read()[0]);
          }
          : out -> copy(size, 0, out);
    } else if (op == Op.SELECT && first.type().isScalar()) {
      return out -> copy((a.read()[0] != 0 ? b : c).read(), 0, out);
    }
    Scalar scalar = first.type().scalar();
    return out -> {
      operationsRun += (long) op.cost() * out.length;
      int[] x = a.read();
      int[] y = b.read();
      int[] z = c.read();
      for (int i = 0; i < out.length; i++) {
        out[i] = Arithmetic.evaluate(op, scalar, x[i], y[i], z[i]);
      }
    };
  }

  private Consumer<int[]> call(Function function, Register[] arguments) {
    Register[] parameters = registers(function.parameters());
    Register[] results = registers(function.results());
    Epoch epoch = epochs.of(function.scope());
    // An argument may call the same function, so all are read before any parameter is set.
    int[] passed =
        new int[Arrays.stream(arguments).mapToInt(register -> register.bits.length).sum()];
    int reads = function.name().equals(WorkCount.READ) ? 1 : 0;
    return out -> {
      readsMarked += reads;
      Register.gather(arguments, passed, 0);
      Register.scatter(passed, parameters);
      epoch.advance();
      Register.gather(results, out, 0);
    };
  }

  private Consumer<int[]> loop(Expr.Loop loop) {
    Register count = register(loop.count());
    Register counter = register(loop.counter());
    Register until = register(loop.until());
    Register[] carried = registers(loop.carried());
    Register[] initial = registers(loop.initial());
    Register[] next = registers(loop.next());
    Register[] collected = registers(loop.collected());
    Epoch epoch = epochs.of(loop.scope());
    return out -> {
      int iterations = count.read()[0];
      if (iterations > loop.limit()) {
        throw new IllegalStateException(
            iterations + " iterations of a loop limited to " + loop.limit());
      }
      Register.gather(initial, out, 0);
      for (int iteration = 0; iteration < iterations; iteration++) {
        iterationsRun++;
        counter.bits[0] = iteration;
        Register.scatter(out, carried);
        epoch.advance();
        int table = Register.gather(next, out, 0);
        for (Register entry : collected) {
          int size = entry.bits.length;
          System.arraycopy(entry.read(), 0, out, table + iteration * size, size);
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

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
import dev.cloudloom.compiler.lanes.LaneRegister.Evaluator;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Epochs;
import dev.cloudloom.compiler.reference.Epochs.Epoch;
import dev.cloudloom.grammar.InputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;

/**
 * Evaluates one value for a run of {@link #LANES} pixels at a time. The value must hold only core
 * primitives, and read no built-ins but time, resolution, column and row.
 *
 * <p>Each value of the IR has a register, with an array of bits for each component. A register is
 * computed when it is first read and kept until its {@link Epochs epoch} advances, so a side of a
 * choice that no pixel takes costs nothing. Swizzles and constructions share arrays and copy none.
 */
public final class LaneInterpreter {
  public static final int LANES = 256;

  /** A limit on memory: each component of each value takes 1 KiB. */
  private static final int MOST_COMPONENTS = 200_000;

  /** How many primitives and loop iterations one run of pixels may take. */
  private static final int MOST_STEPS = 8_000_000;

  private final Epochs epochs;
  private final Map<Value, LaneRegister> registers = new HashMap<>();
  private final LaneRegister root;
  private final Runnable onTooMuchWork;
  private Frame frame = new Frame(1, 1, 0, Settings.NONE);
  private int firstPixel;
  private int lanes;
  private int steps;

  /**
   * @param onTooMuchWork runs for each step that one run of pixels takes past 8 million
   * @throws InputException if the values would take too much memory
   */
  public LaneInterpreter(Value value, Runnable onTooMuchWork) {
    this.onTooMuchWork = onTooMuchWork;
    List<Value> order = Walk.everything(List.of(value));
    if (order.stream().mapToLong(each -> each.type().size()).sum() > MOST_COMPONENTS) {
      throw new InputException("this graph is too large to interpret");
    }
    epochs = new Epochs(order);
    order.forEach(this::register);
    root = register(value);
  }

  public void begin(Frame next) {
    frame = next;
    lanes = Math.min(LANES, next.width() * next.height());
    epochs.eachFrame.advance();
  }

  /** Lanes past the frame's last pixel repeat it. */
  public int[][] evaluate(int first) {
    firstPixel = first;
    steps = 0;
    epochs.eachPixel.advance();
    return root.read();
  }

  private void step() {
    if (steps++ > MOST_STEPS) {
      onTooMuchWork.run();
    }
  }

  private LaneRegister register(Value value) {
    LaneRegister register = registers.get(value);
    if (register == null) {
      register = new LaneRegister(value.type().size(), epochs.of(value), evaluator(value));
      registers.put(value, register);
    }
    return register;
  }

  private LaneRegister[] registers(List<Value> values) {
    return values.stream().map(this::register).toArray(LaneRegister[]::new);
  }

  private Evaluator evaluator(Value value) {
    LaneRegister[] operands = registers(value.operands());
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) -> register -> spread(register, literal::bits);
      case Expr.Uniform(Parameter parameter) ->
          register -> spread(register, frame.settings().literal(parameter)::bits);
      case Expr.Input(Builtin builtin) -> register -> input(builtin, register.own());
      // Set by the loop or the call.
      case Expr.Variable _ -> _ -> {};
      case Expr.Apply apply -> primitive(apply, operands);
      case Expr.Construct _ ->
          register ->
              Arrays.fill(
                  register.view,
                  LaneRegister.gather(operands, register.view),
                  register.view.length,
                  register.view[0]);
      case Expr.Swizzle(Value _, List<Integer> components) -> {
        int[] order = components.stream().mapToInt(Integer::intValue).toArray();
        yield register -> {
          int[][] vector = operands[0].read();
          for (int i = 0; i < order.length; i++) {
            register.view[i] = vector[order[i]];
          }
        };
      }
      case Expr.Element _ ->
          register -> element(operands[0].read(), operands[1].read()[0], register);
      case Expr.Result(Value tuple, int slot) -> {
        int start = ((Type.Tuple) tuple.type()).start(slot);
        yield register -> register.show(operands[0].read(), start);
      }
      case Expr.Call call -> call(call.function(), operands);
      case Expr.Loop loop -> loop(loop);
    };
  }

  private void spread(LaneRegister register, IntUnaryOperator bits) {
    int[][] out = register.own();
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

  private void element(int[][] whole, int[] index, LaneRegister register) {
    int size = register.view.length;
    if (agree(index)) {
      register.show(whole, index[0] * size);
      return;
    }
    int[][] out = register.own();
    for (int i = 0; i < size; i++) {
      for (int lane = 0; lane < lanes; lane++) {
        out[i][lane] = whole[index[lane] * size + i][lane];
      }
    }
  }

  private boolean agree(int[] bits) {
    return Arrays.equals(bits, 0, lanes - 1, bits, 1, lanes);
  }

  private Evaluator primitive(Expr.Apply apply, LaneRegister[] operands) {
    Op op = apply.op();
    Value first = apply.operands().getFirst();
    LaneRegister a = operands[0];
    LaneRegister b = operands[Math.min(1, operands.length - 1)];
    LaneRegister c = operands[operands.length - 1];
    if (first.expr() instanceof Expr.Uniform(Parameter image)
        && image.type() instanceof Type.Image) {
      return image(op, image, b);
    }
    LaneArithmetic.LaneOp operation = LaneArithmetic.of(op, first.type().scalar());
    boolean choice = op == Op.SELECT && first.type().isScalar();
    return register -> {
      step();
      int[][] x = a.read();
      if (choice && agree(x[0])) {
        register.show((x[0][0] != 0 ? b : c).read(), 0);
        return;
      }
      int[][] y = b.read();
      int[][] z = c.read();
      int[][] out = register.own();
      for (int i = 0; i < out.length; i++) {
        operation.run(x[choice ? 0 : i], y[i], z[i], out[i], lanes);
      }
    };
  }

  private Evaluator image(Op op, Parameter image, LaneRegister offset) {
    // A gradient's texture is made each time that it is asked for, so it is asked once a frame.
    var texture = new AtomicReference<>(Texture.WHITE);
    var fetch =
        new LaneRegister(0, epochs.eachFrame, _ -> texture.set(frame.settings().texture(image)));
    return register -> {
      fetch.read();
      Texture pixels = requireNonNull(texture.get());
      if (op == Op.FETCH) {
        int[] at = offset.read()[0];
        int[] out = register.own()[0];
        for (int lane = 0; lane < lanes; lane++) {
          out[lane] = pixels.fetch(at[lane]);
        }
      } else {
        spread(
            register,
            axis -> axis == 0 ? pixels.width() : axis == 1 ? pixels.height() : pixels.depth());
      }
    };
  }

  private Evaluator call(Function function, LaneRegister[] arguments) {
    LaneRegister[] parameters = registers(function.parameters());
    LaneRegister[] results = registers(function.results());
    Epoch epoch = epochs.of(function.scope());
    // An argument may call the same function, so all are read before any parameter is set.
    int[][] passed =
        new int[Arrays.stream(arguments).mapToInt(register -> register.view.length).sum()][];
    return register -> {
      LaneRegister.gather(arguments, passed);
      LaneRegister.scatter(passed, parameters);
      epoch.advance();
      LaneRegister.copy(results, register.own(), lanes);
    };
  }

  /** All lanes run every iteration, but a lane that has left the loop keeps its values. */
  private Evaluator loop(Expr.Loop loop) {
    LaneRegister count = register(loop.count());
    LaneRegister counter = register(loop.counter());
    LaneRegister until = register(loop.until());
    LaneRegister[] carried = registers(loop.carried());
    LaneRegister[] initial = registers(loop.initial());
    LaneRegister[] next = registers(loop.next());
    Epoch epoch = epochs.of(loop.scope());
    int[][] fresh =
        new int[Arrays.stream(next).mapToInt(register -> register.view.length).sum()][LANES];
    int[] iterations = new int[LANES];
    int[] live = new int[LANES];
    LaneArithmetic.LaneOp select = LaneArithmetic.of(Op.SELECT, Scalar.BOOL);
    return register -> {
      int[][] state = register.own();
      System.arraycopy(count.read()[0], 0, iterations, 0, lanes);
      LaneRegister.copy(initial, state, lanes);
      LaneRegister.scatter(state, carried);
      for (int iteration = 0; findLiveLanes(iteration, iterations, live); iteration++) {
        step();
        Arrays.fill(counter.own()[0], 0, lanes, iteration);
        epoch.advance();
        LaneRegister.copy(next, fresh, lanes);
        int[] done = until.read()[0];
        for (int lane = 0; lane < lanes; lane++) {
          iterations[lane] &= done[lane] - 1;
        }
        for (int i = 0; i < state.length; i++) {
          select.run(live, fresh[i], state[i], state[i], lanes);
        }
      }
    };
  }

  /** Marks the lanes that are still in the loop, and says whether there are any. */
  private boolean findLiveLanes(int iteration, int[] iterations, int[] live) {
    int any = 0;
    for (int lane = 0; lane < lanes; lane++) {
      live[lane] = iteration < iterations[lane] ? 1 : 0;
      any |= live[lane];
    }
    return any != 0;
  }
}

package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Closure;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded programs with loops, calls and choices, which keep every precondition and stay finite. */
final class RandomIr {
  private static final Parameter GAIN = Parameter.of("gain", Type.VEC3);
  private static final Parameter STEPS = Parameter.of("steps", Type.INT);
  private static final Parameter IMAGE = Parameter.of("image", new Type.Image(2));
  private static final double[] NUMBERS = {0, 1, -1, 0.5, 2, 3, 0.1, -7.25, 4, 255};

  static final Frame FRAME =
      new Frame(
          4,
          3,
          1.7f,
          Settings.NONE
              .with(GAIN, Literal.of(Type.VEC3, 0.3, -2, 5))
              .with(STEPS, Literal.of(Type.INT, 5))
              .with(IMAGE, new Texture(2, 2, 1, new int[] {0xff102030, 0x80ffffff, 0, -1})));

  private final Builder ir = new Builder();
  private final Random random;
  private final List<Value> pool = new ArrayList<>();
  private final List<Closure> closures = new ArrayList<>();

  private RandomIr(long seed) {
    random = new Random(seed);
  }

  static List<Value> program(long seed) {
    RandomIr maker = new RandomIr(seed);
    Builder ir = maker.ir;
    maker.pool.addAll(
        List.of(
            ir.input(Builtin.COLUMN),
            ir.input(Builtin.ROW),
            ir.input(Builtin.TIME),
            ir.uniform(GAIN),
            ir.uniform(STEPS)));
    maker.grow(30, 0);
    return SharedPipelines.bound(
        List.of(maker.pick(Type.VEC3), maker.pick(Type.FLOAT), maker.pick(Type.INT)));
  }

  private void grow(int count, int depth) {
    for (int i = 0; i < count; i++) {
      int choice = random.nextInt(depth < 2 ? 24 : 20);
      if (choice >= 22) {
        pool.addAll(loop(depth));
      } else if (choice >= 20) {
        pool.addAll(call(function(depth)));
      } else if (choice >= 18 && !closures.isEmpty()) {
        pool.addAll(call(closures.get(random.nextInt(closures.size()))));
      } else {
        pool.add(choice < 12 ? floats(floatType()) : others());
      }
    }
  }

  private Value floats(Type.Vector type) {
    Value a = pick(type);
    Value b = pick(type);
    return switch (random.nextInt(9)) {
      case 0, 1 -> ir.apply(any(Op.ADD, Op.SUB, Op.MIN, Op.MAX, Op.STEP), a, b);
      case 2 -> ir.apply(Op.MUL, tame(a, 8), tame(b, 8));
      case 3 -> ir.apply(any(Op.DIV, Op.MOD), tame(a, 99), positive(b));
      case 4 -> ir.apply(any(Op.FLOOR, Op.CEIL, Op.ROUND, Op.TRUNC, Op.FRACT, Op.ABS, Op.NEG), a);
      case 5 -> ir.apply(any(Op.SIN, Op.COS, Op.EXP, Op.SIGN, Op.NORMALIZE), tame(a, 4));
      case 6 -> ir.apply(any(Op.SQRT, Op.LOG, Op.INVERSE_SQRT), positive(a));
      case 7 ->
          ir.apply(
              any(Op.MIX, Op.FMA, Op.CLAMP, Op.SMOOTHSTEP),
              tame(a, 9),
              tame(b, 9),
              tame(pick(type), 2));
      default -> ir.apply(Op.SELECT, condition(), a, b);
    };
  }

  private Value others() {
    Type.Vector whole = random.nextBoolean() ? Type.INT : Type.UINT;
    Value a = pick(whole);
    Value b = pick(whole);
    return switch (random.nextInt(8)) {
      case 0, 1 ->
          ir.apply(any(Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.MIN, Op.MAX), a, b);
      case 2 ->
          ir.apply(any(Op.SHIFT_LEFT, Op.SHIFT_RIGHT), a, ir.apply(Op.AND, b, number(whole, 31)));
      case 3 ->
          ir.apply(
              any(Op.DIV, Op.REM),
              ir.apply(Op.MAX, a, number(whole, 0)),
              ir.apply(Op.MAX, b, number(whole, 1)));
      case 4 -> ir.apply(Op.SAMPLE, ir.uniform(IMAGE), tame(pick(Type.VEC2), 2));
      case 5 -> ir.apply(Op.DOT, tame(pick(Type.VEC3), 9), tame(pick(Type.VEC3), 9));
      case 6 -> ir.apply(Op.LENGTH, tame(pick(Type.VEC2), 9));
      default -> {
        List<Value> elements = List.of(pick(Type.VEC2), pick(Type.VEC2), pick(Type.VEC2));
        Value array = ir.construct(new Type.Array(Type.VEC2, 3), elements);
        yield ir.element(array, clamp(pick(Type.INT), 0, 2));
      }
    };
  }

  private List<Value> loop(int depth) {
    Value count =
        switch (random.nextInt(3)) {
          case 0 -> ir.integer(random.nextInt(4));
          case 1 -> clamp(ir.uniform(STEPS), 0, 7);
          default -> clamp(pick(Type.INT), -1, 5);
        };
    List<Value> initial = List.of(pick(floatType()), pick(Type.FLOAT), pick(Type.INT));
    Scope scope = new Scope();
    Value counter = ir.variable(scope, "i", Type.INT);
    initial.forEach(start -> ir.variable(scope, "carried", start.type()));
    // Work that only the counter moves, for the tables.
    Value iteration = ir.apply(Op.SIN, ir.apply(Op.EXP, ir.apply(Op.TO_FLOAT, counter)));
    List<Value> body = body(scope, depth, iteration, initial.stream().map(Value::type).toList());
    Value until = random.nextInt(3) == 0 ? body.getLast() : ir.bool(false);
    List<Value> next = body.subList(0, initial.size());
    return ir.results(
        ir.loop(new Expr.Loop(scope, count, Expr.Loop.UNBOUNDED, initial, next, until, List.of())));
  }

  private Closure function(int depth) {
    Scope scope = new Scope();
    ir.variable(scope, "a", floatType());
    ir.variable(scope, "n", Type.INT);
    Value b = ir.variable(scope, "b", Type.FLOAT);
    List<Value> results = body(scope, depth, b, List.of(floatType(), Type.FLOAT));
    closures.add(Closure.of(ir, "f", "", scope, results.subList(0, 2)));
    return closures.getLast();
  }

  /** Values of the given types, then a condition. Nothing made on the way stays in sight. */
  private List<Value> body(Scope scope, int depth, Value seed, List<Type> types) {
    int values = pool.size();
    int functions = closures.size();
    pool.addAll(scope.variables());
    pool.add(seed);
    grow(8, depth + 1);
    List<Value> results = new ArrayList<>(types.stream().map(t -> pick((Type.Vector) t)).toList());
    results.add(condition());
    pool.subList(values, pool.size()).clear();
    closures.subList(functions, closures.size()).clear();
    return results;
  }

  private List<Value> call(Closure closure) {
    return closure.call(ir, variable -> pick((Type.Vector) variable.type()));
  }

  private Value condition() {
    Op order = any(Op.LESS, Op.LESS_EQUAL, Op.GREATER, Op.GREATER_EQUAL, Op.EQUAL, Op.NOT_EQUAL);
    Type.Vector type = random.nextBoolean() ? Type.FLOAT : Type.INT;
    Value test = ir.apply(order, pick(type), pick(type));
    return switch (random.nextInt(6)) {
      case 0 -> ir.apply(Op.NOT, test);
      case 1 -> ir.apply(any(Op.AND, Op.OR), test, condition());
      default -> test;
    };
  }

  /** A constant, or a recent value bent into the type. */
  private Value pick(Type.Vector type) {
    if (random.nextInt(7) == 0) {
      return number(type, NUMBERS[random.nextInt(NUMBERS.length)]);
    }
    int back = (int) (Math.pow(random.nextDouble(), 2) * pool.size());
    Value value = pool.get(pool.size() - 1 - back);
    List<Integer> order = random.ints(type.length(), 0, value.type().length()).boxed().toList();
    value = value.type().length() == type.length() ? value : ir.swizzle(value, order);
    if (value.type().scalar() == type.scalar()) {
      return value;
    } else if (type.scalar() == Scalar.FLOAT) {
      return ir.apply(Op.TO_FLOAT, value);
    }
    value = value.type().scalar() == Scalar.FLOAT ? ir.apply(Op.TO_INT, tame(value, 99)) : value;
    return ir.apply(type.scalar() == Scalar.INT ? Op.TO_INT : Op.TO_UINT, value);
  }

  private Type.Vector floatType() {
    return Scalar.FLOAT.times(1 + random.nextInt(3));
  }

  private Value positive(Value value) {
    return ir.apply(Op.MAX, value, ir.number(0.25));
  }

  private Value tame(Value value, int size) {
    return clamp(value, -size, size);
  }

  private Value clamp(Value value, int low, int high) {
    return ir.apply(Op.CLAMP, value, number(value.type(), low), number(value.type(), high));
  }

  private Value number(Type type, double number) {
    return ir.constant(type, number);
  }

  private Op any(Op... ops) {
    return ops[random.nextInt(ops.length)];
  }
}

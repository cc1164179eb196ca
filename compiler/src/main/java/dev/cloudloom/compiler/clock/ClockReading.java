package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Settings;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a clock's motions are at one time, if the parameters have never changed. It interprets what
 * {@link ClockCode} prints, in the same double precision, for a renderer that has no host.
 */
public final class ClockReading {
  private final Settings settings;
  private final double time;
  private final Map<Value, Double> numbers = new ValueMap<>();

  private ClockReading(Settings settings, double time) {
    this.settings = settings;
    this.time = time;
  }

  /** A setting for each of the clock's uniforms. */
  public static Settings at(Clock clock, Settings settings, double time) {
    ClockReading reading = new ClockReading(settings, time);
    double[] parts = new double[4 * clock.uniforms().size()];
    for (int i = 0; i < clock.motions().size(); i++) {
      Motion motion = clock.motions().get(i);
      double tick = reading.evaluate(motion.clock());
      double product = reading.evaluate(motion.rate()) * tick;
      double moved = Double.isFinite(product) ? product : 0;
      double spread = moved * ClockCode.SPLITTER;
      double far = Math.abs(tick) < ClockCode.FIRST_FAR_TICK ? 0 : spread - (spread - moved);
      parts[2 * i] = moved - far;
      parts[2 * i + 1] = far;
    }
    Map<Parameter, Setting> uniforms = new LinkedHashMap<>();
    for (int i = 0; i < clock.uniforms().size(); i++) {
      Literal four = Literal.of(Type.VEC4, Arrays.copyOfRange(parts, 4 * i, 4 * i + 4));
      uniforms.put(clock.uniforms().get(i), four);
    }
    return new Settings(uniforms);
  }

  private double evaluate(Value root) {
    for (Value value : Walk.values(List.of(root), each -> !numbers.containsKey(each))) {
      numbers.put(value, compute(value));
    }
    return number(root);
  }

  private double number(Value value) {
    return numbers.getOrDefault(value, Double.NaN);
  }

  /** A bool is 0 or 1. */
  private double compute(Value value) {
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) -> ClockCode.asWritten(literal);
      case Expr.Input _ -> time;
      case Expr.Uniform(Parameter parameter) -> settings.literal(parameter).number(0);
      case Expr.Swizzle(Value vector, List<Integer> order)
          when vector.expr() instanceof Expr.Uniform(Parameter parameter) ->
          settings.literal(parameter).number(order.getFirst());
      case Expr.Apply(Op op, List<Value> operands) ->
          apply(
              op,
              number(operands.getFirst()),
              number(operands.get(Math.min(1, operands.size() - 1))),
              number(operands.getLast()));
      default -> throw new IllegalArgumentException("a host cannot compute " + value);
    };
  }

  private static double apply(Op op, double a, double b, double c) {
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> a / b;
      case NEG -> -a;
      case FMA -> a * b + c;
      case ABS -> Math.abs(a);
      case FLOOR -> Math.floor(a);
      case ROUND -> Math.rint(a);
      case SQRT -> Math.sqrt(a);
      case EXP -> Math.exp(a);
      case EXP2 -> Math.pow(2, a);
      case LOG -> Math.log(a);
      case LOG2 -> Math.log(a) / Math.log(2);
      case POW -> Math.pow(a, b);
      case SIN -> Math.sin(a);
      case COS -> Math.cos(a);
      case ATAN2 -> Math.atan2(a, b);
      case MIN, AND -> Math.min(a, b);
      case MAX, OR -> Math.max(a, b);
      case NOT -> 1 - a;
      case LESS -> a < b ? 1 : 0;
      case LESS_EQUAL -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case GREATER_EQUAL -> a >= b ? 1 : 0;
      case EQUAL -> a == b ? 1 : 0;
      case NOT_EQUAL -> a != b ? 1 : 0;
      case SELECT -> a != 0 ? b : c;
      case TO_FLOAT -> a;
      default -> throw new IllegalArgumentException("a host cannot compute " + op);
    };
  }
}

package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A host's side of a {@link Clock}, as statements in its language. They read the double {@code
 * time} and update three arrays: {@code moved} and {@code ticks}, with a double for each motion,
 * and {@code parts}, with four numbers for each uniform. All start as zeros, and zeroing the first
 * two again makes the next run a seek.
 */
public final class ClockCode {
  /** Veltkamp's constant, with which three operations round a double to its first ten bits. */
  static final double SPLITTER = 0x1p43 + 1;

  /** Until its clock reaches this, a motion has only a near part. */
  static final double FIRST_FAR_TICK = 1024;

  /** A host's language, by its few differences from the others. */
  public enum Language {
    GDSCRIPT(
        "var %s: float = %s", "var %s: bool = %s", "%2$s if %1$s else %3$s", "", "", "is_finite"),
    JAVASCRIPT("const %s = %s", "const %s = %s", "%s ? %s : %s", "Math.", ";", "Number.isFinite"),
    JAVA("double %s = %s", "boolean %s = %s", "%s ? %s : %s", "Math.", ";", "Double.isFinite"),

    /**
     * With its values in the arrays {@link #NUMBERS} and {@link #TRUTHS}, an entry for each line.
     */
    JAVA_WITHOUT_LOCALS("%s = %s", "%s = %s", "%s ? %s : %s", "Math.", ";", "Double.isFinite");

    /** No name that comes from a graph has an underscore in Java. */
    public static final String NUMBERS = "advance_numbers";

    public static final String TRUTHS = "advance_truths";

    private final String number;
    private final String truth;
    private final String choice;
    private final String math;
    private final String end;
    private final String isFinite;

    Language(String number, String truth, String choice, String math, String end, String isFinite) {
      this.number = number;
      this.truth = truth;
      this.choice = choice;
      this.math = math;
      this.end = end;
      this.isFinite = isFinite;
    }

    /** What holds the value that a line computes. */
    private String variable(int line, Scalar scalar) {
      return this == JAVA_WITHOUT_LOCALS
          ? (scalar == Scalar.BOOL ? TRUTHS : NUMBERS) + "[" + line + "]"
          : "v" + line;
    }

    private String declare(String name, Scalar scalar, String value) {
      return (scalar == Scalar.BOOL ? truth : number).formatted(name, value) + end;
    }
  }

  /** How a host reads its own copy of a parameter. */
  public interface Reader {
    /** An expression for one component: a boolean for a {@code bool}, and otherwise a number. */
    String read(Parameter parameter, int component);
  }

  private final Language language;
  private final Reader reader;
  private final Map<Value, String> texts = new HashMap<>();
  private final List<String> lines;

  /** What stands for {@code time}. */
  private final String time;

  private ClockCode(Language language, Reader reader, String time, List<String> lines) {
    this.language = language;
    this.reader = reader;
    this.time = time;
    this.lines = lines;
  }

  /** The body of a function to run once a frame. It calls {@code move} for each motion. */
  public static List<String> advance(Clock clock, Language language, Reader reader) {
    return advance(clock.motions(), language, reader);
  }

  /** The same for any list of motions. */
  public static List<String> advance(List<Motion> motions, Language language, Reader reader) {
    ClockCode code = new ClockCode(language, reader, "time", new ArrayList<>());
    ClockCode earlier = null;
    for (int i = 0; i < motions.size(); i++) {
      Motion motion = motions.get(i);
      String rate = code.compute(motion.rate());
      String tick = code.compute(motion.clock());
      if (AddClock.readsTime(List.of(motion.rate()))) {
        // Keys change this rate. Its mean since the last frame is what moves things now.
        earlier = earlier == null ? code.atLastTick(i) : earlier;
        earlier.share(code, motion);
        rate =
            "(%s * %s - %s * %s) / (time - %s)"
                .formatted(
                    rate,
                    tick,
                    earlier.compute(motion.rate()),
                    earlier.compute(motion.clock()),
                    earlier.time);
        tick = "time";
      }
      code.lines.add("move(%s, %s, %s)%s".formatted(i, rate, tick, language.end));
    }
    return code.lines;
  }

  /** Code that goes on in the same lines, at the time when a motion was last moved. */
  private ClockCode atLastTick(int motion) {
    String name = language.variable(lines.size(), Scalar.FLOAT);
    lines.add(language.declare(name, Scalar.FLOAT, "ticks[" + motion + "]"));
    return new ClockCode(language, reader, name, lines);
  }

  /** Reuses what other code has computed that is the same at any time. */
  private void share(ClockCode other, Motion motion) {
    Set<Value> timed = new HashSet<>();
    for (Value value : Walk.values(List.of(motion.rate(), motion.clock()))) {
      boolean steady = !HostValues.isTime(value) && Collections.disjoint(timed, value.operands());
      if (!steady) {
        timed.add(value);
      } else if (other.texts.containsKey(value)) {
        texts.put(value, other.text(value));
      }
    }
  }

  /** Adds the lines that compute a value, and gives its name. */
  private String compute(Value value) {
    Walk.values(List.of(value), each -> !texts.containsKey(each)).forEach(this::define);
    return text(value);
  }

  /** The body of {@code move(int index, double rate, double tick)}. */
  public static List<String> move(Language language) {
    String mark = language == Language.GDSCRIPT ? "# " : "// ";
    String narrow = language == Language.JAVA ? "(float) " : "";
    String step = language.choice.formatted(language.isFinite + "(step)", "step", "0.0");
    String young = language.math + "abs(tick) < " + FIRST_FAR_TICK;
    return List.of(
        language.declare("step", Scalar.FLOAT, "rate * (tick - ticks[index])"),
        "moved[index] += " + step + language.end,
        "ticks[index] = tick" + language.end,
        mark
            + "The far part is the first ten bits, so it seldom changes. A shader's floats need it",
        mark + "only after the first minutes.",
        language.declare("spread", Scalar.FLOAT, "moved[index] * " + (long) SPLITTER + ".0"),
        language.declare(
            "far",
            Scalar.FLOAT,
            language.choice.formatted(young, "0.0", "spread - (spread - moved[index])")),
        "parts[2 * index] = " + narrow + "(moved[index] - far)" + language.end,
        "parts[2 * index + 1] = " + narrow + "far" + language.end);
  }

  private String text(Value value) {
    return requireNonNull(texts.get(value));
  }

  private void define(Value value) {
    switch (value.expr()) {
      case Expr.Constant(Literal literal) -> texts.put(value, literal(literal));
      case Expr.Input _ -> texts.put(value, time);
      case Expr.Uniform(Parameter parameter) -> {
        if (value.type().isScalar()) {
          declare(value, reader.read(parameter, 0));
        }
      }
      case Expr.Swizzle(Value vector, List<Integer> order)
          when vector.expr() instanceof Expr.Uniform(Parameter parameter) ->
          declare(value, reader.read(parameter, order.getFirst()));
      case Expr.Apply(Op op, List<Value> operands)
          when op == Op.TO_FLOAT && operands.getFirst().type().scalar() == Scalar.BOOL ->
          declare(value, language.choice.formatted(text(operands.getFirst()), "1.0", "0.0"));
      case Expr.Apply(Op op, List<Value> operands) ->
          declare(value, apply(op, operands.stream().map(this::text).toArray()));
      default -> throw new IllegalArgumentException("a host cannot compute " + value);
    }
  }

  private void declare(Value value, String expression) {
    String name = language.variable(lines.size(), value.type().scalar());
    lines.add(language.declare(name, value.type().scalar(), expression));
    texts.put(value, name);
  }

  /** A scalar as a double. A float's shortest digits are what the artist wrote. */
  static double asWritten(Literal literal) {
    return literal.type().scalar() == Scalar.FLOAT
        ? Double.parseDouble(Float.toString((float) literal.number(0)))
        : literal.number(0);
  }

  private static String literal(Literal literal) {
    if (literal.type().scalar() == Scalar.BOOL) {
      return literal.toString();
    }
    double number = asWritten(literal);
    String digits =
        Double.isFinite(number)
            ? String.valueOf(number).replace('E', 'e')
            : Math.signum(literal.number(0)) + " / 0.0";
    return number < 0 || !Double.isFinite(number) ? "(" + digits + ")" : digits;
  }

  private String apply(Op op, Object[] operands) {
    String form =
        switch (op) {
          case ADD -> "%s + %s";
          case SUB -> "%s - %s";
          case MUL -> "%s * %s";
          case DIV -> "%s / %s";
          case NEG -> "-%s";
          case FMA -> "%s * %s + %s";
          case ABS, FLOOR, SQRT, EXP, LOG, SIN, COS -> language.math + op.word() + "(%s)";
          case MIN, MAX, POW, ATAN2 -> language.math + op.word() + "(%s, %s)";
          case EXP2 -> language.math + "pow(2.0, %s)";
          case LOG2 -> language.math + "log(%s) / " + Math.log(2);
          // Halves go to the even neighbour, as in a shader.
          case ROUND -> "%s + 6755399441055744.0 - 6755399441055744.0";
          case LESS -> "%s < %s";
          case LESS_EQUAL -> "%s <= %s";
          case GREATER -> "%s > %s";
          case GREATER_EQUAL -> "%s >= %s";
          case EQUAL -> "%s == %s";
          case NOT_EQUAL -> "%s != %s";
          case AND -> "%s && %s";
          case OR -> "%s || %s";
          case NOT -> "!%s";
          case SELECT -> language.choice;
          case TO_FLOAT -> "%s";
          default -> throw new IllegalArgumentException("a host cannot compute " + op);
        };
    return form.formatted(operands);
  }
}

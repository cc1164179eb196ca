package dev.cloudloom.kernel.print;

import static dev.cloudloom.kernel.print.JavaExpression.Precedence.CALL;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.CHOICE;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.LOGIC;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.PREFIX;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.PRODUCT;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.SUM;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.print.JavaExpression.Precedence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The primitives in plain Java, with the meaning that the reference interpreter gives them. */
final class ScalarPrinter implements OperationPrinter {
  private final RuntimeClasses runtime;

  /** The images that are read through a {@code RedChannel}, and the name of each one's. */
  private final Map<Value, String> redChannels;

  ScalarPrinter(RuntimeClasses runtime) {
    this(runtime, Map.of());
  }

  ScalarPrinter(RuntimeClasses runtime, Map<Value, String> redChannels) {
    this.runtime = runtime;
    this.redChannels = redChannels;
  }

  @Override
  public JavaExpression compute(Value value, List<JavaExpression> operands, Locals locals) {
    Scalar result = value.type().scalar();
    JavaExpression a = operands.getFirst();
    JavaExpression b = operands.get(Math.min(1, operands.size() - 1));
    if (!(value.expr() instanceof Expr.Apply apply)) {
      return fromStored(call(runtime.tables("at"), a, b), result);
    }
    if (apply.op() == Op.FETCH && redChannels.containsKey(value.operand(0))) {
      return call(redChannels.get(value.operand(0)) + ".at", b).as(result);
    } else if (apply.op() == Op.FETCH) {
      String pixels = result == Scalar.FLOAT ? ".rgba()" : ".argb()";
      return call(runtime.tables("at"), term(a + pixels, CALL), b).as(result);
    }
    return apply(apply.op(), a, b, operands.getLast()).as(result);
  }

  private JavaExpression apply(Op op, JavaExpression a, JavaExpression b, JavaExpression c) {
    boolean floats = a.scalar() == Scalar.FLOAT;
    boolean unsigned = a.scalar() == Scalar.UINT;
    return switch (op) {
      case ADD -> infix(a, "+", b, SUM);
      case SUB -> infix(a, "-", b, SUM);
      case MUL -> infix(a, "*", b, PRODUCT);
      case DIV ->
          floats
              ? infix(a, "/", b, PRODUCT)
              : unsigned
                  ? call("Integer.divideUnsigned", a, nonZero(b))
                  : infix(a, "/", nonZero(b), PRODUCT);
      case REM ->
          unsigned
              ? call("Integer.remainderUnsigned", a, nonZero(b))
              : infix(a, "%", nonZero(b), PRODUCT);
      case NEG -> prefix("-", a);
      case ABS -> unsigned ? a : call("Math.abs", a);
      case MIN -> unsigned ? unsignedPick("min", a, b) : call("Math.min", a, b);
      case MAX -> unsigned ? unsignedPick("max", a, b) : call("Math.max", a, b);
      case FMA -> call("FloatMath.fma", a, b, c);
      case REDUCE_ANGLE -> call("FloatMath.reduceAngle", a);
      case FLOOR -> narrowed(call("Math.floor", a));
      case ROUND -> narrowed(call("Math.rint", a));
      case SQRT -> narrowed(call("Math.sqrt", a));
      case EXP -> narrowed(call("Math.exp", a));
      case EXP2 -> narrowed(call("Math.pow", JavaExpression.atom("2", Scalar.INT), a));
      case LOG -> narrowed(call("Math.log", a));
      case LOG2 -> narrowed(infix(call("Math.log", a), "/", term("Math.log(2)", CALL), PRODUCT));
      case POW -> narrowed(call("Math.pow", a, b));
      case SIN -> narrowed(call("Math.sin", a));
      case COS -> narrowed(call("Math.cos", a));
      case ATAN2 -> narrowed(call("Math.atan2", a, b));
      case LESS -> order(a, "<", b);
      case LESS_EQUAL -> order(a, "<=", b);
      case GREATER -> order(a, ">", b);
      case GREATER_EQUAL -> order(a, ">=", b);
      case EQUAL -> logic(a, "==", b);
      case NOT_EQUAL -> logic(a, "!=", b);
      case AND -> logic(a, "&", b);
      case OR -> logic(a, "|", b);
      case XOR -> logic(a, "^", b);
      case NOT -> prefix(a.scalar() == Scalar.BOOL ? "!" : "~", a);
      case SHIFT_LEFT -> logic(a, "<<", b);
      case SHIFT_RIGHT -> logic(a, unsigned ? ">>>" : ">>", b);
      case SELECT -> term(a.atLeast(LOGIC) + " ? " + b.atLeast(LOGIC) + " : " + c, CHOICE);
      case TO_FLOAT ->
          floats ? a : narrowed(unsigned ? call("Integer.toUnsignedLong", a) : number(a));
      case TO_INT -> floats ? prefix("(int) ", a) : number(a);
      case TO_UINT -> floats ? prefix("(int) (long) ", a) : number(a);
      case FLOAT_BITS -> call("Float.floatToRawIntBits", a);
      case BITS_FLOAT -> call("Float.intBitsToFloat", a);
      default -> throw new IllegalArgumentException(op + " does not reach a kernel");
    };
  }

  /** A divisor of zero is in a lane whose result is not used, but it must not throw. */
  private JavaExpression nonZero(JavaExpression divisor) {
    return divisor.text().matches("[1-9]\\d*") ? divisor : call(runtime.tables("nonZero"), divisor);
  }

  private static JavaExpression unsignedPick(String pick, JavaExpression a, JavaExpression b) {
    return prefix(
        "(int) ",
        call("Math." + pick, call("Integer.toUnsignedLong", a), call("Integer.toUnsignedLong", b)));
  }

  private static JavaExpression order(JavaExpression a, String operator, JavaExpression b) {
    return a.scalar() == Scalar.UINT
        ? logic(
            call("Integer.compareUnsigned", a, b), operator, JavaExpression.atom("0", Scalar.INT))
        : logic(a, operator, b);
  }

  private static JavaExpression number(JavaExpression a) {
    return a.scalar() == Scalar.BOOL ? term(a.atLeast(LOGIC) + " ? 1 : 0", CHOICE) : a;
  }

  private static JavaExpression fromStored(JavaExpression stored, Scalar scalar) {
    return (scalar == Scalar.BOOL
            ? logic(stored, "!=", JavaExpression.atom("0", Scalar.INT))
            : stored)
        .as(scalar);
  }

  private static JavaExpression narrowed(JavaExpression a) {
    return prefix("(float) ", a);
  }

  private static JavaExpression prefix(String operator, JavaExpression a) {
    return term(operator + a.atLeast(CALL), PREFIX);
  }

  /** The right side is bracketed even at the same level: float arithmetic is not associative. */
  private static JavaExpression infix(
      JavaExpression a, String operator, JavaExpression b, Precedence binding) {
    Precedence tighter = binding == SUM ? PRODUCT : PREFIX;
    return term(a.atLeast(binding) + " " + operator + " " + b.atLeast(tighter), binding);
  }

  private static JavaExpression logic(JavaExpression a, String operator, JavaExpression b) {
    return term(a.atLeast(PREFIX) + " " + operator + " " + b.atLeast(PREFIX), LOGIC);
  }

  private static JavaExpression call(String method, JavaExpression... arguments) {
    return term(
        List.of(arguments).stream()
            .map(JavaExpression::text)
            .collect(Collectors.joining(", ", method + "(", ")")),
        CALL);
  }

  /** What it holds is settled once the whole primitive has been spelled. */
  private static JavaExpression term(String text, Precedence binding) {
    return new JavaExpression(text, binding, Scalar.INT, JavaExpression.Form.SCALAR);
  }

  @Override
  public String type(JavaExpression term) {
    return JavaText.type(term.scalar()).toString();
  }

  @Override
  public JavaExpression load(Scalar scalar, String offset) {
    return fromStored(term(OperationPrinter.array(scalar) + "[" + offset + "]", CALL), scalar);
  }

  @Override
  public String store(JavaExpression term, String offset) {
    return OperationPrinter.array(term.scalar()) + "[" + offset + "] = " + stored(term);
  }

  @Override
  public JavaExpression stored(JavaExpression term) {
    return number(term);
  }

  @Override
  public String changes(List<JavaExpression> now, List<JavaExpression> before) {
    List<String> tests = new ArrayList<>();
    for (int i = 0; i < now.size(); i++) {
      tests.add(logic(now.get(i), "!=", before.get(i)).text());
    }
    return String.join(" | ", tests) + " ? 1 : 0";
  }

  @Override
  public JavaExpression minus(JavaExpression a, JavaExpression b) {
    return infix(a, "-", b, SUM).as(Scalar.FLOAT);
  }

  @Override
  public JavaExpression areFractions(List<JavaExpression> parts) {
    return term(
        parts.stream()
            .map(part -> part + " >= 0 && " + part + " < 1")
            .collect(Collectors.joining(" && ")),
        LOGIC);
  }
}

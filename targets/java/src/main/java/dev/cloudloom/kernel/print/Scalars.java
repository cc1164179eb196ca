package dev.cloudloom.kernel.print;

import static dev.cloudloom.kernel.print.Term.Binding.CALL;
import static dev.cloudloom.kernel.print.Term.Binding.CHOICE;
import static dev.cloudloom.kernel.print.Term.Binding.LOGIC;
import static dev.cloudloom.kernel.print.Term.Binding.PREFIX;
import static dev.cloudloom.kernel.print.Term.Binding.PRODUCT;
import static dev.cloudloom.kernel.print.Term.Binding.SUM;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.print.Term.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The primitives in plain Java, with the meaning that the reference interpreter gives them. */
final class Scalars implements Dialect {
  @Override
  public Term compute(Value value, List<Term> operands, Locals locals) {
    Scalar result = value.type().scalar();
    Term a = operands.getFirst();
    Term b = operands.get(Math.min(1, operands.size() - 1));
    if (!(value.expr() instanceof Expr.Apply apply)) {
      return fromStored(call("Tables.at", a, b), result);
    }
    if (apply.op() == Op.FETCH) {
      String pixels = result == Scalar.FLOAT ? ".rgba()" : ".argb()";
      return call("Tables.at", term(a + pixels, CALL), b).as(result);
    }
    return apply(apply.op(), a, b, operands.getLast()).as(result);
  }

  private static Term apply(Op op, Term a, Term b, Term c) {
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
      case FMA -> call("Math.fma", a, b, c);
      case FLOOR -> narrowed(call("Math.floor", a));
      case ROUND -> narrowed(call("Math.rint", a));
      case SQRT -> narrowed(call("Math.sqrt", a));
      case EXP -> narrowed(call("Math.exp", a));
      case EXP2 -> narrowed(call("Math.pow", Term.atom("2", Scalar.INT), a));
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
  private static Term nonZero(Term divisor) {
    return divisor.text().matches("[1-9]\\d*") ? divisor : call("Tables.nonZero", divisor);
  }

  private static Term unsignedPick(String pick, Term a, Term b) {
    return prefix(
        "(int) ",
        call("Math." + pick, call("Integer.toUnsignedLong", a), call("Integer.toUnsignedLong", b)));
  }

  private static Term order(Term a, String operator, Term b) {
    return a.scalar() == Scalar.UINT
        ? logic(call("Integer.compareUnsigned", a, b), operator, Term.atom("0", Scalar.INT))
        : logic(a, operator, b);
  }

  private static Term number(Term a) {
    return a.scalar() == Scalar.BOOL ? term(a.atLeast(LOGIC) + " ? 1 : 0", CHOICE) : a;
  }

  private static Term fromStored(Term stored, Scalar scalar) {
    return (scalar == Scalar.BOOL ? logic(stored, "!=", Term.atom("0", Scalar.INT)) : stored)
        .as(scalar);
  }

  private static Term narrowed(Term a) {
    return prefix("(float) ", a);
  }

  private static Term prefix(String operator, Term a) {
    return term(operator + a.atLeast(CALL), PREFIX);
  }

  /** The right side is bracketed even at the same level: float arithmetic is not associative. */
  private static Term infix(Term a, String operator, Term b, Binding binding) {
    Binding tighter = binding == SUM ? PRODUCT : PREFIX;
    return term(a.atLeast(binding) + " " + operator + " " + b.atLeast(tighter), binding);
  }

  private static Term logic(Term a, String operator, Term b) {
    return term(a.atLeast(PREFIX) + " " + operator + " " + b.atLeast(PREFIX), LOGIC);
  }

  private static Term call(String method, Term... arguments) {
    return term(
        List.of(arguments).stream()
            .map(Term::text)
            .collect(Collectors.joining(", ", method + "(", ")")),
        CALL);
  }

  /** What it holds is settled once the whole primitive has been spelled. */
  private static Term term(String text, Binding binding) {
    return new Term(text, binding, Scalar.INT, Term.Form.SCALAR);
  }

  @Override
  public String type(Term term) {
    return JavaText.type(term.scalar()).toString();
  }

  @Override
  public Term load(Scalar scalar, String offset) {
    return fromStored(term(Dialect.array(scalar) + "[" + offset + "]", CALL), scalar);
  }

  @Override
  public String store(Term term, String offset) {
    return Dialect.array(term.scalar()) + "[" + offset + "] = " + stored(term);
  }

  @Override
  public Term stored(Term term) {
    return number(term);
  }

  @Override
  public String changes(List<Term> now, List<Term> before) {
    List<String> tests = new ArrayList<>();
    for (int i = 0; i < now.size(); i++) {
      tests.add(logic(now.get(i), "!=", before.get(i)).text());
    }
    return String.join(" | ", tests) + " ? 1 : 0";
  }

  @Override
  public Term minus(Term a, Term b) {
    return infix(a, "-", b, SUM).as(Scalar.FLOAT);
  }

  @Override
  public Term areFractions(List<Term> parts) {
    return term(
        parts.stream()
            .map(part -> part + " >= 0 && " + part + " < 1")
            .collect(Collectors.joining(" && ")),
        LOGIC);
  }
}

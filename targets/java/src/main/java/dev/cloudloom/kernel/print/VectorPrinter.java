package dev.cloudloom.kernel.print;

import static dev.cloudloom.kernel.print.JavaExpression.Form.FLOAT_MASK;
import static dev.cloudloom.kernel.print.JavaExpression.Form.INT_MASK;
import static dev.cloudloom.kernel.print.JavaExpression.Form.SCALAR;
import static dev.cloudloom.kernel.print.JavaExpression.Form.VECTOR;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.CALL;
import static dev.cloudloom.kernel.print.JavaExpression.Precedence.CHOICE;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.RoundingMethod;
import dev.cloudloom.kernel.print.JavaExpression.Form;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The legalised primitives on the Vector API. Everything is written out in place: HotSpot stops
 * inlining ordinary methods in a large stage, and a vector that crosses a call goes to the heap.
 */
final class VectorPrinter implements OperationPrinter {
  private final Ranges ranges;
  private final ScalarPrinter scalars;

  private final AddendConstants addends;
  private final Map<String, Integer> addendUses = new HashMap<>();

  /** For one stage. */
  VectorPrinter(Ranges ranges, AddendConstants addends, RuntimeClasses runtime) {
    scalars = new ScalarPrinter(runtime);
    this.ranges = ranges;
    this.addends = addends;
  }

  @Override
  public JavaExpression compute(Value value, List<JavaExpression> operands, Locals locals) {
    Op op = ((Expr.Apply) value.expr()).op();
    JavaExpression a = operands.getFirst();
    JavaExpression b = operands.get(Math.min(1, operands.size() - 1));
    JavaExpression c = operands.getLast();
    if (operands.stream().allMatch(operand -> operand.form() == SCALAR)) {
      return scalars.compute(value, operands, locals);
    } else if (op == Op.SELECT) {
      return select(a, b, c);
    } else if (a.scalar() == Scalar.BOOL) {
      return onMasks(op, a, b).as(value.type().scalar());
    }
    boolean floats = a.scalar() == Scalar.FLOAT;
    boolean unsigned = a.scalar() == Scalar.UINT;
    JavaExpression left = a.form() == SCALAR ? b : a;
    JavaExpression right = a.form() == SCALAR ? a : b;
    JavaExpression result =
        switch (op) {
          case ADD -> call(left, "add", right);
          case SUB -> call(a, "sub", b);
          case MUL -> call(left, "mul", right);
          case DIV -> call(a, "div", b);
          case NEG -> call(a, "neg");
          case ABS -> unsigned ? a : call(a, "abs");
          case MIN -> floats ? pick("min", "GT", left, right, locals) : call(left, "min", right);
          case MAX -> floats ? pick("max", "LT", left, right, locals) : call(left, "max", right);
          case FMA -> fma(left, right, value.operand(2).literal() == null ? c : addend(c), locals);
          case REDUCE_ANGLE -> reduceAngle(a, locals);
          case FLOOR -> floor(locals.named("x", a), RoundingMethod.of(value, ranges), locals);
          case ROUND -> round(locals.named("x", a), RoundingMethod.of(value, ranges), locals);
          case SQRT -> call(a, "sqrt");
          case LESS -> order(a, "LT", "GT", b);
          case LESS_EQUAL -> order(a, "LE", "GE", b);
          case GREATER -> order(a, "GT", "LT", b);
          case GREATER_EQUAL -> order(a, "GE", "LE", b);
          case EQUAL -> compare(left, "EQ", right);
          case NOT_EQUAL -> compare(left, "NE", right);
          case AND -> call(left, "and", right);
          case OR -> call(left, "or", right);
          case XOR -> call(left, "lanewise", "XOR", right);
          case NOT -> call(a, "not");
          case SHIFT_LEFT -> call(a, "lanewise", "LSHL", b);
          case SHIFT_RIGHT -> call(a, "lanewise", unsigned ? "LSHR" : "ASHR", b);
          case TO_FLOAT -> floats ? a : converted(a, "FloatVector", "I2F");
          case TO_INT, TO_UINT -> floats ? converted(a, "IntVector", "F2I") : a;
          case FLOAT_BITS -> call(a, "reinterpretAsInts");
          case BITS_FLOAT -> call(a, "reinterpretAsFloats");
          default -> throw new IllegalArgumentException(op + " has no vector form");
        };
    return result.as(value.type().scalar());
  }

  /** The JIT compiles only one side, since {@code FUSED} is a constant to it. */
  private static JavaExpression fma(
      JavaExpression factor, JavaExpression other, JavaExpression addend, Locals locals) {
    JavaExpression a = locals.named("factor", factor);
    JavaExpression b = locals.named("factor", other);
    JavaExpression c = locals.named("addend", addend);
    JavaExpression fused =
        b.form() == SCALAR && c.form() == SCALAR
            ? call(a, "fma", b, c)
            : call(a, "fma", vector(b), vector(c));
    String text = "FUSED ? " + fused + " : " + call(call(a, "mul", b), "add", c);
    return new JavaExpression(text, CHOICE, Scalar.FLOAT, VECTOR);
  }

  /** The JIT leaves out a branch that is never taken, so this costs only its test. */
  private static JavaExpression reduceAngle(JavaExpression angle, Locals locals) {
    JavaExpression x = locals.variable("angle", angle);
    locals.when(
        x + ".abs().compare(GT, FloatMath.LARGEST_ANGLE).anyTrue()",
        x + ".intoArray(largeAngles, 0)",
        "FloatMath.reduceAngles(largeAngles)",
        x + " = fromArray(F, largeAngles, 0)");
    return x;
  }

  private JavaExpression addend(JavaExpression constant) {
    String name = addends.of(constant.text(), addendUses.merge(constant.text(), 1, Integer::sum));
    return name == null
        ? constant
        : new JavaExpression(name, JavaExpression.Precedence.ATOM, Scalar.FLOAT, VECTOR);
  }

  private JavaExpression onMasks(Op op, JavaExpression a, JavaExpression b) {
    Form form = a.form() == SCALAR ? b.form() : a.form();
    return switch (op) {
      case AND -> call(mask(a, form), "and", mask(b, form));
      case OR -> call(mask(a, form), "or", mask(b, form));
      case XOR, NOT_EQUAL -> call(mask(a, form), "xor", mask(b, form));
      case EQUAL -> call(call(mask(a, form), "xor", mask(b, form)), "not");
      case NOT -> call(a, "not");
      case TO_FLOAT ->
          select(
              a, JavaExpression.atom("1f", Scalar.FLOAT), JavaExpression.atom("0f", Scalar.FLOAT));
      case TO_INT, TO_UINT -> stored(a);
      default -> throw new IllegalArgumentException(op + " cannot take a bool");
    };
  }

  private JavaExpression select(JavaExpression condition, JavaExpression yes, JavaExpression no) {
    if (yes.scalar() == Scalar.BOOL) {
      return compare(
          select(condition, stored(yes), stored(no)), "NE", JavaExpression.atom("0", Scalar.INT));
    }
    return call(no, "blend", yes, mask(condition, maskFor(yes)));
  }

  /** Java's rules for NaN and zeros cost x86 several instructions, and ARM none. */
  private static JavaExpression pick(
      String method, String replaced, JavaExpression a, JavaExpression b, Locals locals) {
    JavaExpression first = locals.named("x", a);
    JavaExpression second = locals.named("bound", b);
    JavaExpression blend = call(first, "blend", second, compare(first, replaced, second));
    String text = "FAST_MIN_MAX ? " + call(first, method, second) + " : " + blend;
    return new JavaExpression(text, CHOICE, Scalar.FLOAT, VECTOR);
  }

  /**
   * Adding a constant whose last bit is worth 1 rounds a small number. Any other is first made
   * small, by a constant from which the number's own high part has been taken.
   */
  private static JavaExpression round(JavaExpression x, RoundingMethod way, Locals locals) {
    JavaExpression rounder = JavaExpression.atom("ROUNDER", Scalar.FLOAT);
    if (way == RoundingMethod.ANY) {
      JavaExpression high = call(x, "add", "COARSE_ROUNDER");
      rounder =
          locals.named(
              "rounder", call(JavaExpression.atom("BOTH_ROUNDERS", Scalar.FLOAT), "sub", high));
    }
    return call(call(x, "add", rounder), "sub", rounder);
  }

  private static JavaExpression floor(JavaExpression x, RoundingMethod way, Locals locals) {
    if (way == RoundingMethod.CONVERTING) {
      return converted(converted(x, "IntVector", "F2I"), "FloatVector", "I2F");
    }
    JavaExpression nearest = locals.named("nearest", round(x, way, locals));
    return call(nearest, "sub", "1f", compare(nearest, "GT", x));
  }

  private static JavaExpression order(
      JavaExpression a, String operator, String mirrored, JavaExpression b) {
    String prefix = a.scalar() == Scalar.UINT ? "U" : "";
    return a.form() == SCALAR ? compare(b, prefix + mirrored, a) : compare(a, prefix + operator, b);
  }

  private static JavaExpression compare(JavaExpression a, String operator, JavaExpression b) {
    return new JavaExpression(
        call(a, "compare", operator, b).text(), CALL, Scalar.BOOL, maskFor(a));
  }

  private static JavaExpression converted(JavaExpression a, String type, String conversion) {
    String text = "(" + type + ") " + call(a, "convert", conversion, 0);
    return new JavaExpression(text, JavaExpression.Precedence.PREFIX, a.scalar(), VECTOR);
  }

  private static Form maskFor(JavaExpression number) {
    return number.scalar() == Scalar.FLOAT ? FLOAT_MASK : INT_MASK;
  }

  private static JavaExpression mask(JavaExpression bool, Form form) {
    String species = form == FLOAT_MASK ? "F" : "I";
    if (bool.form() == form) {
      return bool;
    }
    String text =
        bool.form() == SCALAR
            ? species + ".maskAll(" + bool + ")"
            : call(bool, "cast", species).text();
    return new JavaExpression(text, CALL, Scalar.BOOL, form);
  }

  private static JavaExpression vector(JavaExpression number) {
    return number.form() == SCALAR
        ? new JavaExpression(
            "broadcast(" + species(number.scalar()) + ", " + number + ")",
            CALL,
            number.scalar(),
            VECTOR)
        : number;
  }

  private static String species(Scalar scalar) {
    return scalar == Scalar.FLOAT ? "F" : "I";
  }

  private static JavaExpression call(JavaExpression receiver, String method, Object... arguments) {
    JavaExpression target = vector(receiver);
    String text =
        Arrays.stream(arguments)
            .map(Object::toString)
            .collect(Collectors.joining(", ", target.atLeast(CALL) + "." + method + "(", ")"));
    return new JavaExpression(text, CALL, target.scalar(), target.form());
  }

  @Override
  public String type(JavaExpression term) {
    return switch (term.form()) {
      case SCALAR -> scalars.type(term);
      case VECTOR -> term.scalar() == Scalar.FLOAT ? "FloatVector" : "IntVector";
      case FLOAT_MASK -> "VectorMask<Float>";
      case INT_MASK -> "VectorMask<Integer>";
    };
  }

  @Override
  public JavaExpression load(Scalar scalar, String offset) {
    String text =
        "fromArray("
            + species(scalar)
            + ", "
            + OperationPrinter.array(scalar)
            + ", "
            + offset
            + ")";
    JavaExpression loaded =
        new JavaExpression(text, CALL, scalar == Scalar.BOOL ? Scalar.INT : scalar, VECTOR);
    return scalar == Scalar.BOOL
        ? compare(loaded, "NE", JavaExpression.atom("0", Scalar.INT))
        : loaded;
  }

  @Override
  public String store(JavaExpression term, String offset) {
    return call(stored(term), "intoArray", OperationPrinter.array(term.scalar()), offset).text();
  }

  @Override
  public JavaExpression stored(JavaExpression term) {
    return switch (term.form()) {
      case SCALAR -> vector(scalars.stored(term));
      case VECTOR -> term;
      case FLOAT_MASK, INT_MASK ->
          select(term, JavaExpression.atom("1", Scalar.INT), JavaExpression.atom("0", Scalar.INT));
    };
  }

  @Override
  public String changes(List<JavaExpression> now, List<JavaExpression> before) {
    JavaExpression all = compare(now.getFirst(), "EQ", before.getFirst());
    for (int i = 1; i < now.size(); i++) {
      all = onMasks(Op.AND, all, compare(now.get(i), "EQ", before.get(i)));
    }
    return "WIDTH - " + call(all, "trueCount");
  }

  @Override
  public JavaExpression minus(JavaExpression a, JavaExpression b) {
    return call(a, "sub", b);
  }

  /** As unsigned bits, the floats from 0 up to 1 come before all others, NaN included. */
  @Override
  public JavaExpression areFractions(List<JavaExpression> parts) {
    JavaExpression most =
        parts.stream()
            .map(part -> call(part, "reinterpretAsInts").as(Scalar.UINT))
            .reduce((a, b) -> call(a, "lanewise", "UMAX", b))
            .orElseThrow();
    return call(call(most, "compare", "ULT", "BITS_OF_ONE"), "allTrue");
  }
}

package dev.cloudloom.kernel.print;

import static dev.cloudloom.kernel.print.Term.Binding.CALL;
import static dev.cloudloom.kernel.print.Term.Binding.CHOICE;
import static dev.cloudloom.kernel.print.Term.Form.FLOAT_MASK;
import static dev.cloudloom.kernel.print.Term.Form.INT_MASK;
import static dev.cloudloom.kernel.print.Term.Form.SCALAR;
import static dev.cloudloom.kernel.print.Term.Form.VECTOR;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.Rounding;
import dev.cloudloom.kernel.print.Term.Form;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The legalised primitives on the Vector API. Everything is written out in place: HotSpot stops
 * inlining ordinary methods in a large stage, and a vector that crosses a call goes to the heap.
 */
final class Vectors implements Dialect {
  private final Ranges ranges;
  private final Scalars scalars = new Scalars();

  private final Addends addends;
  private final Map<String, Integer> addendUses = new HashMap<>();

  /** For one stage. */
  Vectors(Ranges ranges, Addends addends) {
    this.ranges = ranges;
    this.addends = addends;
  }

  @Override
  public Term compute(Value value, List<Term> operands, Locals locals) {
    Op op = ((Expr.Apply) value.expr()).op();
    Term a = operands.getFirst();
    Term b = operands.get(Math.min(1, operands.size() - 1));
    Term c = operands.getLast();
    if (operands.stream().allMatch(operand -> operand.form() == SCALAR)) {
      return scalars.compute(value, operands, locals);
    } else if (op == Op.SELECT) {
      return select(a, b, c);
    } else if (a.scalar() == Scalar.BOOL) {
      return onMasks(op, a, b).as(value.type().scalar());
    }
    boolean floats = a.scalar() == Scalar.FLOAT;
    boolean unsigned = a.scalar() == Scalar.UINT;
    Term left = a.form() == SCALAR ? b : a;
    Term right = a.form() == SCALAR ? a : b;
    Term result =
        switch (op) {
          case ADD -> call(left, "add", right);
          case SUB -> call(a, "sub", b);
          case MUL -> call(left, "mul", right);
          case DIV -> call(a, "div", b);
          case NEG -> call(a, "neg");
          case ABS -> unsigned ? a : call(a, "abs");
          case MIN -> floats ? pick("min", "GT", left, right, locals) : call(left, "min", right);
          case MAX -> floats ? pick("max", "LT", left, right, locals) : call(left, "max", right);
          case FMA -> fma(left, right, value.operand(2).literal() == null ? c : addend(c));
          case FLOOR -> floor(locals.named("x", a), Rounding.of(value, ranges), locals);
          case ROUND -> round(locals.named("x", a), Rounding.of(value, ranges), locals);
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

  private static Term fma(Term a, Term b, Term c) {
    return b.form() == SCALAR && c.form() == SCALAR
        ? call(a, "fma", b, c)
        : call(a, "fma", vector(b), vector(c));
  }

  private Term addend(Term constant) {
    String name = addends.of(constant.text(), addendUses.merge(constant.text(), 1, Integer::sum));
    return name == null ? constant : new Term(name, Term.Binding.ATOM, Scalar.FLOAT, VECTOR);
  }

  private Term onMasks(Op op, Term a, Term b) {
    Form form = a.form() == SCALAR ? b.form() : a.form();
    return switch (op) {
      case AND -> call(mask(a, form), "and", mask(b, form));
      case OR -> call(mask(a, form), "or", mask(b, form));
      case XOR, NOT_EQUAL -> call(mask(a, form), "xor", mask(b, form));
      case EQUAL -> call(call(mask(a, form), "xor", mask(b, form)), "not");
      case NOT -> call(a, "not");
      case TO_FLOAT -> select(a, Term.atom("1f", Scalar.FLOAT), Term.atom("0f", Scalar.FLOAT));
      case TO_INT, TO_UINT -> stored(a);
      default -> throw new IllegalArgumentException(op + " cannot take a bool");
    };
  }

  private Term select(Term condition, Term yes, Term no) {
    if (yes.scalar() == Scalar.BOOL) {
      return compare(select(condition, stored(yes), stored(no)), "NE", Term.atom("0", Scalar.INT));
    }
    return call(no, "blend", yes, mask(condition, maskFor(yes)));
  }

  /** Java's rules for NaN and zeros cost x86 several instructions, and ARM none. */
  private static Term pick(String method, String replaced, Term a, Term b, Locals locals) {
    Term first = locals.named("x", a);
    Term second = locals.named("bound", b);
    Term blend = call(first, "blend", second, compare(first, replaced, second));
    String text = "FAST_MIN_MAX ? " + call(first, method, second) + " : " + blend;
    return new Term(text, CHOICE, Scalar.FLOAT, VECTOR);
  }

  /**
   * Adding a constant whose last bit is worth 1 rounds a small number. Any other is first made
   * small, by a constant from which the number's own high part has been taken.
   */
  private static Term round(Term x, Rounding way, Locals locals) {
    Term rounder = Term.atom("ROUNDER", Scalar.FLOAT);
    if (way == Rounding.ANY) {
      Term high = call(x, "add", "COARSE_ROUNDER");
      rounder =
          locals.named("rounder", call(Term.atom("BOTH_ROUNDERS", Scalar.FLOAT), "sub", high));
    }
    return call(call(x, "add", rounder), "sub", rounder);
  }

  private static Term floor(Term x, Rounding way, Locals locals) {
    if (way == Rounding.CONVERTING) {
      return converted(converted(x, "IntVector", "F2I"), "FloatVector", "I2F");
    }
    Term nearest = locals.named("nearest", round(x, way, locals));
    return call(nearest, "sub", "1f", compare(nearest, "GT", x));
  }

  private static Term order(Term a, String operator, String mirrored, Term b) {
    String prefix = a.scalar() == Scalar.UINT ? "U" : "";
    return a.form() == SCALAR ? compare(b, prefix + mirrored, a) : compare(a, prefix + operator, b);
  }

  private static Term compare(Term a, String operator, Term b) {
    return new Term(call(a, "compare", operator, b).text(), CALL, Scalar.BOOL, maskFor(a));
  }

  private static Term converted(Term a, String type, String conversion) {
    String text = "(" + type + ") " + call(a, "convert", conversion, 0);
    return new Term(text, Term.Binding.PREFIX, a.scalar(), VECTOR);
  }

  private static Form maskFor(Term number) {
    return number.scalar() == Scalar.FLOAT ? FLOAT_MASK : INT_MASK;
  }

  private static Term mask(Term bool, Form form) {
    String species = form == FLOAT_MASK ? "F" : "I";
    if (bool.form() == form) {
      return bool;
    }
    String text =
        bool.form() == SCALAR
            ? species + ".maskAll(" + bool + ")"
            : call(bool, "cast", species).text();
    return new Term(text, CALL, Scalar.BOOL, form);
  }

  private static Term vector(Term number) {
    return number.form() == SCALAR
        ? new Term(
            "broadcast(" + species(number.scalar()) + ", " + number + ")",
            CALL,
            number.scalar(),
            VECTOR)
        : number;
  }

  private static String species(Scalar scalar) {
    return scalar == Scalar.FLOAT ? "F" : "I";
  }

  private static Term call(Term receiver, String method, Object... arguments) {
    Term target = vector(receiver);
    String text =
        Arrays.stream(arguments)
            .map(Object::toString)
            .collect(Collectors.joining(", ", target.atLeast(CALL) + "." + method + "(", ")"));
    return new Term(text, CALL, target.scalar(), target.form());
  }

  @Override
  public String type(Term term) {
    return switch (term.form()) {
      case SCALAR -> scalars.type(term);
      case VECTOR -> term.scalar() == Scalar.FLOAT ? "FloatVector" : "IntVector";
      case FLOAT_MASK -> "VectorMask<Float>";
      case INT_MASK -> "VectorMask<Integer>";
    };
  }

  @Override
  public Term load(Scalar scalar, String offset) {
    String text =
        "fromArray(" + species(scalar) + ", " + Dialect.array(scalar) + ", " + offset + ")";
    Term loaded = new Term(text, CALL, scalar == Scalar.BOOL ? Scalar.INT : scalar, VECTOR);
    return scalar == Scalar.BOOL ? compare(loaded, "NE", Term.atom("0", Scalar.INT)) : loaded;
  }

  @Override
  public String store(Term term, String offset) {
    return call(stored(term), "intoArray", Dialect.array(term.scalar()), offset).text();
  }

  @Override
  public Term stored(Term term) {
    return switch (term.form()) {
      case SCALAR -> vector(scalars.stored(term));
      case VECTOR -> term;
      case FLOAT_MASK, INT_MASK ->
          select(term, Term.atom("1", Scalar.INT), Term.atom("0", Scalar.INT));
    };
  }

  @Override
  public String changes(List<Term> now, List<Term> before) {
    Term all = compare(now.getFirst(), "EQ", before.getFirst());
    for (int i = 1; i < now.size(); i++) {
      all = onMasks(Op.AND, all, compare(now.get(i), "EQ", before.get(i)));
    }
    return "WIDTH - " + call(all, "trueCount");
  }

  @Override
  public Term minus(Term a, Term b) {
    return call(a, "sub", b);
  }

  /** As unsigned bits, the floats from 0 up to 1 come before all others, NaN included. */
  @Override
  public Term areFractions(List<Term> parts) {
    Term most =
        parts.stream()
            .map(part -> call(part, "reinterpretAsInts").as(Scalar.UINT))
            .reduce((a, b) -> call(a, "lanewise", "UMAX", b))
            .orElseThrow();
    return call(call(most, "compare", "ULT", "BITS_OF_ONE"), "allTrue");
  }
}

package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.emit.Provenance;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes legalised values as expressions. A value that has been {@linkplain #bind bound} is its
 * name; any other is spelled out. Parentheses keep every operation in the order of the IR.
 */
final class Expressions {
  private enum Binding {
    CHOICE,
    LOGIC,
    BITWISE,
    COMPARISON,
    SUM,
    PRODUCT,
    PREFIX,
    ATOM
  }

  private record Code(String text, Binding binding, String operator) {
    static Code atom(String text) {
      return new Code(text, text.startsWith("-") ? Binding.PREFIX : Binding.ATOM, "");
    }

    String atLeast(Binding needed) {
      return binding.compareTo(needed) >= 0 ? text : "(" + text + ")";
    }
  }

  private static final Map<String, String> OPPOSITES =
      Map.of("<", ">=", "<=", ">", ">", "<=", ">=", "<", "==", "!=", "!=", "==");

  private static final Map<Op, String> COMPOUND =
      Map.of(Op.ADD, "+=", Op.SUB, "-=", Op.MUL, "*=", Op.DIV, "/=");

  private static final Pattern NEGATED = Pattern.compile("\\(*-");

  private final Symbols symbols;
  private final Map<Value, String> names = new HashMap<>();

  Expressions(Symbols symbols) {
    this.symbols = symbols;
  }

  void bind(Value value, String name) {
    names.put(value, name);
  }

  boolean isBound(Value value, String name) {
    return name.equals(names.get(value));
  }

  String text(Value value) {
    return code(value).text();
  }

  /** What a value computes, even if it has a name already. */
  String definition(Value value) {
    return spell(value).text();
  }

  /** The right side of {@code i < count}. */
  String bound(Value count) {
    return code(count).atLeast(Binding.SUM);
  }

  /** A side of {@code ||}. */
  String alternative(Value condition) {
    Code code = code(condition);
    return code.operator().equals("||") ? code.text() : code.atLeast(Binding.COMPARISON);
  }

  String negation(Value condition) {
    Code code = code(condition);
    String opposite = OPPOSITES.get(code.operator());
    if (opposite != null) {
      return infix(code(condition.operand(0)), opposite, code(condition.operand(1))).text();
    }
    return code.operator().equals("!") ? text(condition.operand(0)) : prefix("!", code).text();
  }

  /** The call, with the inputs that the function cannot reach by itself, then the outputs. */
  String call(Function function, List<Value> arguments, List<String> outputs) {
    List<String> all = new ArrayList<>();
    arguments.forEach(argument -> all.add(text(argument)));
    symbols.handedTo(function).forEach(input -> all.add(text(input)));
    all.addAll(outputs);
    return symbols.name(function) + "(" + String.join(", ", all) + ")";
  }

  /** {@code x += y} where the definition is {@code x + y}, and otherwise {@code x = ...}. */
  String assignment(String variable, Value value, boolean define) {
    boolean spelled = define || !names.containsKey(value);
    String operator = value.expr() instanceof Expr.Apply apply ? COMPOUND.get(apply.op()) : null;
    if (spelled && operator != null && text(value.operand(0)).equals(variable)) {
      Provenance.spelling(value);
      return variable + " " + operator + " " + narrow(value.operand(1)).text() + ";";
    }
    if (spelled && value.is(Op.FMA) && text(value.operand(2)).equals(variable)) {
      Provenance.spelling(value);
      return variable + " += " + arithmetic(value.operand(0), "*", value.operand(1)).text() + ";";
    }
    return variable + " = " + (define ? definition(value) : text(value)) + ";";
  }

  private Code code(Value value) {
    String name = names.get(value);
    return name != null ? Code.atom(name) : spell(value);
  }

  private Code spell(Value value) {
    Provenance.spelling(value);
    return switch (value.expr()) {
      case Expr.Constant(Literal literal) when !(literal.type() instanceof Type.Array) ->
          Code.atom(symbols.literal(literal));
      case Expr.Constant _, Expr.Input _, Expr.Uniform _ -> Code.atom(symbols.name(value));
      case Expr.Apply(Op op, List<Value> operands) -> apply(op, operands, value.type());
      case Expr.Construct(Type type, List<Value> parts) -> function(type.toString(), parts);
      case Expr.Swizzle(Value vector, List<Integer> components) -> swizzle(vector, components);
      case Expr.Element(Value whole, Value index) ->
          Code.atom(code(whole).atLeast(Binding.ATOM) + "[" + text(index) + "]");
      case Expr.Result(Value tuple, _) when tuple.expr() instanceof Expr.Call call ->
          Code.atom(call(call.function(), call.operands(), List.of()));
      case Expr.Variable _, Expr.Loop _, Expr.Call _, Expr.Result _ ->
          throw new IllegalStateException(value + " is read before its statement");
    };
  }

  private Code swizzle(Value vector, List<Integer> components) {
    boolean color =
        vector.is(Op.SAMPLE)
            || vector.is(Op.SAMPLE_LEVEL)
            || vector.is(Op.TEXEL)
            || (vector.type().equals(Type.VEC4)
                && !(vector.expr() instanceof Expr.Element)
                && (components.equals(List.of(0, 1, 2)) || components.equals(List.of(3))));
    StringBuilder text = new StringBuilder(code(vector).atLeast(Binding.ATOM)).append('.');
    components.forEach(component -> text.append((color ? "rgba" : "xyzw").charAt(component)));
    return Code.atom(text.toString());
  }

  private Code apply(Op op, List<Value> operands, Type type) {
    Value a = operands.getFirst();
    Value b = operands.get(Math.min(1, operands.size() - 1));
    Value c = operands.getLast();
    boolean truth = type.scalar() == Scalar.BOOL;
    return switch (op) {
      case ADD -> scalarOf(b) == null ? arithmetic(a, "+", b) : sum(code(a), b);
      case SUB -> arithmetic(a, "-", b);
      case MUL -> arithmetic(a, "*", b);
      case DIV -> arithmetic(a, "/", b);
      case FMA -> sum(arithmetic(a, "*", b), c);
      case MATRIX_PRODUCT -> infix(code(a), "*", code(b));
      case REM -> infix(code(a), "%", narrow(b));
      case NEG -> negative(a);
      // Godot refuses these between a vector and a scalar.
      case AND -> infix(code(a), truth ? "&&" : "&", code(b));
      case OR -> infix(code(a), truth ? "||" : "|", code(b));
      case XOR -> infix(code(a), truth ? "!=" : "^", code(b));
      case NOT -> truth && !type.isScalar() ? function("not", operands) : not(a, truth);
      case SHIFT_LEFT -> infix(code(a), "<<", narrow(b));
      case SHIFT_RIGHT -> infix(code(a), ">>", narrow(b));
      case LESS -> comparison("<", "lessThan", a, b);
      case LESS_EQUAL -> comparison("<=", "lessThanEqual", a, b);
      case GREATER -> comparison(">", "greaterThan", a, b);
      case GREATER_EQUAL -> comparison(">=", "greaterThanEqual", a, b);
      case EQUAL -> comparison("==", "equal", a, b);
      case NOT_EQUAL -> comparison("!=", "notEqual", a, b);
      case SELECT -> a.type().isScalar() ? choice(a, b, c) : function("mix", List.of(c, b, a));
      case TO_FLOAT, TO_INT, TO_UINT -> function(type.toString(), operands);
      case FLOAT_BITS -> function("floatBitsToUint", operands);
      case BITS_FLOAT -> function("uintBitsToFloat", operands);
      case DDX -> function("dFdx", operands);
      case DDY -> function("dFdy", operands);
      case ROUND -> function("roundEven", operands);
      case ATAN2 -> function("atan", operands);
      case INVERSE_SQRT -> function("inversesqrt", operands);
      case TEXTURE_SIZE -> Code.atom("textureSize(" + text(a) + ", 0)");
      case TEXEL -> Code.atom("texelFetch(" + text(a) + ", " + text(b) + ", 0)");
      // An explicit level is defined inside loops and branches, and in the vertex stage.
      case SAMPLE_LEVEL ->
          Code.atom(
              "textureLod("
                  + text(a)
                  + ", "
                  + text(operands.get(1))
                  + ", "
                  + text(operands.get(2))
                  + ")");
      case SAMPLE -> Code.atom("textureLod(" + text(a) + ", " + text(b) + ", 0.0)");
      case MIN, MAX, MOD, CLAMP -> overloaded(op, operands, 1, operands.size());
      case MIX -> overloaded(op, operands, 2, 3);
      case STEP, SMOOTHSTEP -> overloaded(op, operands, 0, operands.size() - 1);
      case ABS, FLOOR, SQRT, EXP, EXP2, LOG, LOG2, POW, SIN, COS, CEIL, TRUNC, FRACT, SIGN, TAN ->
          function(op.word(), operands);
      case ASIN, ACOS, DOT, LENGTH, NORMALIZE, CROSS, ANY, ALL, TRANSPOSE ->
          function(op.word(), operands);
      case FETCH -> throw new IllegalStateException("shaders sample textures themselves");
    };
  }

  /** Godot drops the first minus sign of {@code -(-v).x}, and has none for unsigned numbers. */
  private Code negative(Value operand) {
    Code code = code(operand);
    Type scalar = operand.type().scalar().times(1);
    boolean doubled =
        code.binding().compareTo(Binding.PREFIX) >= 0 && NEGATED.matcher(code.text()).lookingAt();
    return doubled || scalar.equals(Type.UINT)
        ? infix(Code.atom(symbols.literal(Literal.of(scalar, 0))), "-", code)
        : prefix("-", code);
  }

  private Code not(Value operand, boolean truth) {
    return prefix(truth ? "!" : "~", code(operand));
  }

  private Code sum(Code left, Value term) {
    Code right = narrow(term);
    return term.literal() != null && right.text().startsWith("-")
        ? infix(left, "-", Code.atom(right.text().substring(1)))
        : infix(left, "+", right);
  }

  /** One side may stay a scalar, so long as the other is the vector. */
  private Code arithmetic(Value a, String operator, Value b) {
    return infix(scalarOf(b) == null ? narrow(a) : code(a), operator, narrow(b));
  }

  private Code comparison(String operator, String function, Value a, Value b) {
    return a.type().isScalar()
        ? infix(code(a), operator, code(b))
        : function(function, List.of(a, b));
  }

  private Code choice(Value condition, Value yes, Value no) {
    String text =
        code(condition).atLeast(Binding.LOGIC)
            + " ? "
            + code(yes).atLeast(Binding.LOGIC)
            + " : "
            + code(no).atLeast(Binding.LOGIC);
    return new Code(text, Binding.CHOICE, "?");
  }

  /** A function with an overload in which a run of its operands are all scalars. */
  private Code overloaded(Op op, List<Value> operands, int from, int to) {
    boolean scalars = operands.subList(from, to).stream().allMatch(v -> scalarOf(v) != null);
    StringJoiner text = new StringJoiner(", ", op.word() + "(", ")");
    for (int i = 0; i < operands.size(); i++) {
      Value operand = operands.get(i);
      text.add((scalars && i >= from && i < to ? narrow(operand) : code(operand)).text());
    }
    return Code.atom(text.toString());
  }

  private Code function(String name, List<Value> operands) {
    StringJoiner text = new StringJoiner(", ", name + "(", ")");
    operands.forEach(operand -> text.add(text(operand)));
    return Code.atom(text.toString());
  }

  private Code narrow(Value value) {
    Code scalar = scalarOf(value);
    return scalar != null ? scalar : code(value);
  }

  /** The scalar that a vector has in every component, if it is known to. */
  private @Nullable Code scalarOf(Value value) {
    if (value.expr() instanceof Expr.Constant(Literal literal)) {
      boolean even = literal.isAll(literal.number(0));
      return even ? Code.atom(symbols.literal(literal.element(0))) : null;
    }
    return Inlining.isSpread(value) && !names.containsKey(value) ? code(value.operand(0)) : null;
  }

  private static Code prefix(String operator, Code operand) {
    return new Code(operator + operand.atLeast(Binding.ATOM), Binding.PREFIX, operator);
  }

  /** Few people know how bitwise and logical operators rank, so those get spare parentheses. */
  private static Code infix(Code left, String operator, Code right) {
    Binding binding =
        switch (operator) {
          case "&&", "||" -> Binding.LOGIC;
          case "&", "|", "^", "<<", ">>" -> Binding.BITWISE;
          case "+", "-" -> Binding.SUM;
          case "*", "/", "%" -> Binding.PRODUCT;
          default -> Binding.COMPARISON;
        };
    Binding tighter =
        switch (binding) {
          case LOGIC -> Binding.COMPARISON;
          case COMPARISON -> Binding.SUM;
          case SUM -> Binding.PRODUCT;
          default -> Binding.PREFIX;
        };
    boolean chain =
        binding == Binding.SUM
            || binding == Binding.PRODUCT
            || (binding != Binding.COMPARISON && left.operator().equals(operator));
    String text = left.atLeast(chain ? binding : tighter) + " " + operator + " ";
    return new Code(text + right.atLeast(tighter), binding, operator);
  }
}

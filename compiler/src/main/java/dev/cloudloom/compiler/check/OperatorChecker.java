package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.BinaryOperator;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.UnaryOperator;
import java.util.List;

/** Types the operators. Those with a guard become calls of the core nodes that have it. */
record OperatorChecker(CheckingContext context) {
  TypedExpression check(Expression.Unary unary) {
    Span span = unary.span();
    if (unary.operator() == UnaryOperator.NEGATE
        && unary.operand() instanceof Expression.IntLiteral literal
        && !literal.unsigned()) {
      if (-literal.value() < Integer.MIN_VALUE) {
        throw new CompileException(
            span,
            "this is below the smallest int, " + Integer.MIN_VALUE + "; add `.0` for a float");
      }
      return TypedExpression.constant(Type.INT, (double) -literal.value(), span);
    }
    TypedExpression operand = Conversions.valid(context.check(unary.operand()));
    boolean fits =
        operand.type() instanceof Numeric type
            && !(type.type() instanceof Type.Array)
            && switch (unary.operator()) {
              case NEGATE -> type.scalar() != Scalar.BOOL;
              case NOT -> type.scalar() == Scalar.BOOL;
              case COMPLEMENT -> isInteger(type);
            };
    if (!fits) {
      throw new CompileException(
          span, "`" + unary.operator().symbol() + "` cannot take " + operand.type().described());
    }
    Op op = unary.operator() == UnaryOperator.NEGATE ? Op.NEG : Op.NOT;
    return new TypedExpression(new Operation.Apply(op, List.of(operand)), operand.type(), span);
  }

  TypedExpression check(Expression.Binary binary) {
    TypedExpression first = context.check(binary.left());
    TypedExpression right = Conversions.valid(context.check(binary.right()));
    TypedExpression left = Conversions.valid(first);
    if (!(left.type() instanceof Numeric a) || !(right.type() instanceof Numeric b)) {
      throw misfit(binary, left, right, "read a resource with `sample` or `lookup`");
    } else if (!a.isVector() || !b.isVector()) {
      return matrices(binary, left, right);
    }
    Numeric type = operandType(binary, left, right);
    List<TypedExpression> operands =
        List.of(Conversions.cast(left, type), Conversions.cast(right, type));
    Numeric truth = ValueType.of(Scalar.BOOL.times(type.type().length()));
    Span span = binary.span();
    return switch (binary.operator()) {
      case ADD -> apply(Op.ADD, operands, type, span);
      case SUBTRACT -> apply(Op.SUB, operands, type, span);
      case MULTIPLY -> apply(Op.MUL, operands, type, span);
      case DIVIDE -> apply(Op.DIV, operands, type, span);
      case MODULO -> new OverloadResolver(context).callCore("mod", operands, span);
      case SHIFT_LEFT -> new OverloadResolver(context).callCore("_shifted_left", operands, span);
      case SHIFT_RIGHT -> new OverloadResolver(context).callCore("_shifted_right", operands, span);
      case BIT_AND, AND -> apply(Op.AND, operands, type, span);
      case BIT_OR, OR -> apply(Op.OR, operands, type, span);
      case BIT_XOR -> apply(Op.XOR, operands, type, span);
      case LESS -> apply(Op.LESS, operands, truth, span);
      case LESS_EQUAL -> apply(Op.LESS_EQUAL, operands, truth, span);
      case GREATER -> apply(Op.GREATER, operands, truth, span);
      case GREATER_EQUAL -> apply(Op.GREATER_EQUAL, operands, truth, span);
      case EQUAL -> apply(Op.EQUAL, operands, truth, span);
      case NOT_EQUAL -> apply(Op.NOT_EQUAL, operands, truth, span);
    };
  }

  /** What both scalars or vectors are converted to. */
  private static Numeric operandType(
      Expression.Binary binary, TypedExpression left, TypedExpression right) {
    Numeric a = (Numeric) left.type();
    Numeric b = (Numeric) right.type();
    boolean numbers = a.scalar() != Scalar.BOOL && b.scalar() != Scalar.BOOL;
    boolean bools = a.scalar() == Scalar.BOOL && b.scalar() == Scalar.BOOL;
    boolean integers = isInteger(a) && isInteger(b);
    String advice =
        switch (binary.operator()) {
          case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
              numbers ? "" : "it takes numbers, and `float(...)` makes one of a bool";
          case EQUAL, NOT_EQUAL -> numbers || bools ? "" : "it takes two numbers or two bools";
          case SHIFT_LEFT, SHIFT_RIGHT -> integers ? "" : "it takes integers";
          case BIT_AND, BIT_OR -> integers || bools ? "" : "it takes two integers or two bools";
          case BIT_XOR ->
              integers || bools ? "" : "it takes two integers or two bools; for a power, use `pow`";
          case AND, OR -> bools ? "" : "it takes bools, such as `x > 0`";
        };
    if (!advice.isEmpty()) {
      throw misfit(binary, left, right, advice);
    }
    Numeric wide = Conversions.widest(List.of(a, b), Scalar.FLOAT);
    if (clashes(a, wide) || clashes(b, wide)) {
      throw misfit(binary, left, right, "give them one width, with a swizzle or a constructor");
    }
    return switch (binary.operator()) {
      case DIVIDE -> wide;
      case SHIFT_LEFT, SHIFT_RIGHT -> Conversions.widest(List.of(a, b), a.scalar());
      default ->
          (Numeric)
              Conversions.common(List.of(left, right))
                  .orElseThrow(
                      () ->
                          misfit(
                              binary, left, right, "convert one with `int(...)` or `uint(...)`"));
    };
  }

  private static boolean clashes(Numeric type, Numeric wide) {
    return !type.type().isScalar() && type.type().length() != wide.type().length() && !type.color();
  }

  private static TypedExpression matrices(
      Expression.Binary binary, TypedExpression left, TypedExpression right) {
    BinaryOperator operator = binary.operator();
    boolean matrixFirst = ((Numeric) left.type()).type() instanceof Type.Matrix;
    Numeric matrix = (Numeric) (matrixFirst ? left : right).type();
    TypedExpression other = matrixFirst ? right : left;
    if (matrix.type() instanceof Type.Matrix) {
      for (Numeric as : List.of(Numeric.FLOAT, matrix.element(), matrix)) {
        boolean scalar = as.type().isScalar();
        Op op =
            switch (operator) {
              case MULTIPLY -> scalar ? Op.MUL : Op.MATRIX_PRODUCT;
              case DIVIDE -> scalar && matrixFirst ? Op.DIV : null;
              case ADD -> as.isVector() ? null : Op.ADD;
              case SUBTRACT -> as.isVector() ? null : Op.SUB;
              default -> null;
            };
        if (op != null && Conversions.cost(other, as) < Conversions.IMPOSSIBLE) {
          TypedExpression converted = Conversions.cast(other, as);
          List<TypedExpression> operands =
              matrixFirst ? List.of(left, converted) : List.of(converted, right);
          return apply(op, operands, scalar ? matrix : as, binary.span());
        }
      }
      throw misfit(
          binary,
          left,
          right,
          "a matrix is scaled by a number, multiplied by a vector or matrix of its size, or added to another");
    }
    throw misfit(binary, left, right, "index an array to compute with its elements");
  }

  private static TypedExpression apply(
      Op op, List<TypedExpression> operands, ValueType type, Span span) {
    return new TypedExpression(new Operation.Apply(op, operands), type, span);
  }

  private static boolean isInteger(Numeric type) {
    return type.scalar() == Scalar.INT || type.scalar() == Scalar.UINT;
  }

  private static CompileException misfit(
      Expression.Binary binary, TypedExpression left, TypedExpression right, String advice) {
    return new CompileException(
        binary.operatorSpan(),
        "`"
            + binary.operator().symbol()
            + "` cannot take "
            + left.type().described()
            + " and "
            + right.type().described()
            + "; "
            + advice);
  }
}

package dev.cloudloom.compiler.typed;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.Span;

/** A typed expression. */
public record TypedExpression(Operation operation, ValueType type, Span span) {
  public static TypedExpression invalid(Span span) {
    return new TypedExpression(new Operation.Invalid(), ValueType.Invalid.INVALID, span);
  }

  public static TypedExpression constant(Type type, double number, Span span) {
    return new TypedExpression(
        new Operation.Constant(Literal.of(type, number)), ValueType.of(type), span);
  }

  public boolean isInvalid() {
    return type instanceof ValueType.Invalid;
  }

  /** The first output, where this has several. */
  public TypedExpression single() {
    return type instanceof ValueType.Outputs outputs
        ? new TypedExpression(new Operation.Output(this, 0), outputs.types().getFirst(), span)
        : this;
  }
}

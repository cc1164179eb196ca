package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.grammar.Span;

/** A typed expression. */
public record Term(Form form, ValueType type, Span span) {
  static Term invalid(Span span) {
    return new Term(new Form.Invalid(), ValueType.Invalid.INVALID, span);
  }

  static Term constant(Type type, double number, Span span) {
    return new Term(new Form.Constant(Literal.of(type, number)), ValueType.of(type), span);
  }

  boolean isInvalid() {
    return type instanceof ValueType.Invalid;
  }

  /** The first output, where this has several. */
  Term single() {
    return type instanceof ValueType.Outputs outputs
        ? new Term(new Form.Output(this, 0), outputs.types().getFirst(), span)
        : this;
  }
}

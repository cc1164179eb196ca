package dev.cloudloom.compiler.typed;

import dev.cloudloom.grammar.Span;

/**
 * A range, with ends of the scalar type that it applies to.
 *
 * @param contract true for {@code in}, false for {@code slider}
 */
public record TypedRange(boolean contract, TypedExpression low, TypedExpression high, Span span) {}

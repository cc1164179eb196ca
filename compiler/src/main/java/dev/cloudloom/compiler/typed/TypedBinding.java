package dev.cloudloom.compiler.typed;

import org.jspecify.annotations.Nullable;

/**
 * A symbol and its value.
 *
 * @param bounds the range of a parameter or an option, whose value is its default
 */
public record TypedBinding(
    Symbol symbol, TypedExpression value, @Nullable TypedRange bounds, boolean isOutput) {
  public TypedBinding(Symbol symbol, TypedExpression value) {
    this(symbol, value, null, false);
  }
}

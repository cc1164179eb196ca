package dev.cloudloom.compiler.check;

import org.jspecify.annotations.Nullable;

/**
 * A symbol and its value.
 *
 * @param bounds the range of a parameter or an option, whose value is its default
 */
public record Definition(Symbol symbol, Term value, @Nullable Bounds bounds, boolean isOutput) {
  Definition(Symbol symbol, Term value) {
    this(symbol, value, null, false);
  }
}

package dev.cloudloom.compiler.check;

import dev.cloudloom.grammar.Span;

/**
 * A range, with ends of the scalar type that it applies to.
 *
 * @param contract true for {@code in}, false for {@code slider}
 */
public record Bounds(boolean contract, Term low, Term high, Span span) {}

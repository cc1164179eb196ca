package dev.cloudloom.grammar.syntax;

import dev.cloudloom.grammar.Span;

/**
 * {@code in low..high} or {@code slider low..high}.
 *
 * @param contract true for {@code in}
 */
public record Range(boolean contract, Expression low, Expression high, Span span) {}

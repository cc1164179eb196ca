package dev.cloudloom.grammar.syntax;

import dev.cloudloom.grammar.Span;
import org.jspecify.annotations.Nullable;

/**
 * {@code vec2}, {@code int<T>} or {@code float[4]}.
 *
 * @param widthOf the {@code T} of {@code int<T>}
 * @param length the {@code 4} of {@code float[4]}
 */
public record TypeName(
    Name name, @Nullable Name widthOf, Expression.@Nullable IntLiteral length, Span span) {}

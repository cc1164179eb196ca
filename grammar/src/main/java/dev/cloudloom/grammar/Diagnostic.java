package dev.cloudloom.grammar;

import org.jspecify.annotations.Nullable;

/**
 * One problem in a user's input.
 *
 * @param span where it is, or null when it has no place in a source
 * @param message the cause and what to do about it
 */
public record Diagnostic(@Nullable Span span, String message) {}

package dev.cloudloom.grammar.syntax;

import dev.cloudloom.grammar.Span;

/** A word, where it was written. */
public record Name(String text, Span span) {}

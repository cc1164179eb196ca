package dev.cloudloom.grammar;

/** The characters of a source from offset {@code start} up to, not including, {@code end}. */
public record Span(Source source, int start, int end) {}

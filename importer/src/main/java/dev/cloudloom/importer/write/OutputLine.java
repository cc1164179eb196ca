package dev.cloudloom.importer.write;

import dev.cloudloom.grammar.Span;

/** A line of unformatted {@code .cloud} text, and the place in the shader that it came from. */
public record OutputLine(String text, Span origin) {}

package dev.cloudloom.importer.flow;

import dev.cloudloom.grammar.Span;
import java.util.List;

/**
 * A parameter of the graph, in the words of {@code .cloud}.
 *
 * @param storage {@code instance}, {@code global} or empty
 * @param start its default, and any range
 * @param group empty outside any
 * @param doc lines with their comment marks
 */
public record ImportedParameter(
    String storage,
    String name,
    String type,
    String start,
    String group,
    List<String> doc,
    Span span) {}

package dev.cloudloom.compiler.check;

import java.util.List;

/**
 * The body of a graph, node or loop.
 *
 * @param definitions each after those that it reads, used or not
 */
public record Block(List<Definition> definitions, List<Term> results) {}

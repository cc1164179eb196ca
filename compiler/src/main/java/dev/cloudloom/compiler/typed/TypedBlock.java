package dev.cloudloom.compiler.typed;

import java.util.List;

/**
 * The body of a graph, node or loop.
 *
 * @param definitions each after those that it reads, used or not
 */
public record TypedBlock(List<TypedBinding> definitions, List<TypedExpression> results) {}

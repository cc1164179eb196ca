/**
 * The text of a graph, seen as nodes and wires. The text stays the only document: a {@link
 * dev.cloudloom.graph.GraphModel} is derived from it, needs no more than a parse, and exists for a
 * file with any error. {@code edit} turns changes to nodes and wires into changes to the text, and
 * {@code layout} arranges nodes.
 */
package dev.cloudloom.graph;

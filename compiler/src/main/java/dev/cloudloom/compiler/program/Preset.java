package dev.cloudloom.compiler.program;

/**
 * A named look.
 *
 * @param doc empty when there is none
 * @param settings one for every parameter of the graph, listed in the preset or not
 */
public record Preset(String name, String doc, Settings settings) {}

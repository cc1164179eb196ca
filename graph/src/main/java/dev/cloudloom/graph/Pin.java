package dev.cloudloom.graph;

/**
 * One port of one node.
 *
 * @param port an input's or an output's name; empty for a node's only output
 */
public record Pin(String node, String port) {}

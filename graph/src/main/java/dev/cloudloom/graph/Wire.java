package dev.cloudloom.graph;

/** The use of an output by an input. */
public record Wire(Pin from, Pin to) {}

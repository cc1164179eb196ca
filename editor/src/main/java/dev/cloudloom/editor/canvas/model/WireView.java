package dev.cloudloom.editor.canvas.model;

import dev.cloudloom.graph.Wire;

/** A wire between two cards. */
public record WireView(Wire wire, NodeCard from, int output, NodeCard to, int input) {
  public WireCurve curve() {
    return WireCurve.between(from.output(output), to.input(input));
  }

  public boolean isField() {
    return to.node().inputs().get(input).isField();
  }
}

package dev.cloudloom.editor.canvas;

import dev.cloudloom.graph.Wire;

/** A wire between two cards. */
record WireView(Wire wire, NodeCard from, int output, NodeCard to, int input) {
  WireCurve curve() {
    return WireCurve.between(from.output(output), to.input(input));
  }

  boolean isField() {
    return to.node.inputs().get(input).isField();
  }
}

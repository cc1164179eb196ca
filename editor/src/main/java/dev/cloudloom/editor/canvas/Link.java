package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Wire;

/** A wire between two cards. */
record Link(Wire wire, Card from, int output, Card to, int input) {
  Curve curve() {
    return Curve.between(from.output(output), to.input(input));
  }

  boolean isField() {
    return to.node.inputs().get(input).isField();
  }
}

package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.Pin;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is under the mouse. */
sealed interface Hit {
  /** Any part of a node. */
  sealed interface OnCard extends Hit {
    Card card();
  }

  record Nothing() implements Hit {}

  /** The rest of a card, perhaps in the row of an input. */
  record Body(Card card, @Nullable Input row) implements OnCard {}

  record Formula(Card card) implements OnCard {}

  record Value(Card card, Cell cell) implements OnCard {}

  record In(Card card, Input input) implements OnCard {}

  record Out(Card card, Output output) implements OnCard {}

  record OnWire(Link link) implements Hit {}

  /** The title of a frame, all of a note, or the corner that resizes either. */
  record OnFrame(int index, boolean corner) implements Hit {}

  /** The input that it is on, in any way. */
  default Optional<Pin> inputPin() {
    return switch (this) {
      case Body(Card card, Input row) when row != null -> Optional.of(card.node.pin(row));
      case Value(Card card, Cell cell) -> Optional.of(card.node.pin(cell.input()));
      case In(Card card, Input input) -> Optional.of(card.node.pin(input));
      default -> Optional.empty();
    };
  }
}

package dev.cloudloom.editor.canvas.paint;

import dev.cloudloom.editor.canvas.model.WireView;
import dev.cloudloom.graph.Pin;

/** How a drag in progress changes the picture. By default it changes nothing. */
public interface DragFeedback {
  /** Draws over the cards, in the layout's coordinates. */
  default void paint(DisplayList display) {}

  default boolean hides(WireView wire) {
    return false;
  }

  /** Whether a port is to be greyed out. */
  default boolean refuses(Pin pin, boolean output) {
    return false;
  }
}

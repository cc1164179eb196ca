package dev.cloudloom.editor.canvas;

import dev.cloudloom.graph.Pin;
import javafx.scene.input.MouseEvent;

/** What the mouse is doing between a press and its release. */
interface Drag {
  Drag NONE = _ -> {};

  void move(MouseEvent event);

  /**
   * The button came up.
   *
   * @param moved false for a click
   */
  default void drop(MouseEvent event, boolean moved) {}

  /** Escape was pressed. Whatever changed on the board is thrown away by the caller. */
  default void cancel() {}

  /** Draws over the cards, in the layout's coordinates. */
  default void paint(DisplayList display) {}

  default boolean hides(WireView link) {
    return false;
  }

  /** Whether a port is to be greyed out. */
  default boolean refuses(Pin pin, boolean output) {
    return false;
  }
}

package dev.cloudloom.editor.canvas.mouse;

import dev.cloudloom.editor.canvas.paint.DragFeedback;
import javafx.scene.input.MouseEvent;

/** What the mouse is doing between a press and its release. */
interface Drag extends DragFeedback {
  Drag NONE = _ -> {};

  void move(MouseEvent event);

  /**
   * The button came up.
   *
   * @param moved false for a click
   */
  default void drop(MouseEvent event, boolean moved) {}

  /** Escape was pressed. The caller rebuilds the model, which undoes whatever the drag moved. */
  default void cancel() {}
}

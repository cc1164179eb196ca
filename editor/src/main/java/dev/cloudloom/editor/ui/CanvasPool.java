package dev.cloudloom.editor.ui;

import java.util.ArrayDeque;
import java.util.Deque;
import javafx.scene.canvas.Canvas;

/**
 * Canvases that are lent to whatever is on the screen.
 *
 * <p>On a GPU, a JavaFX canvas keeps its texture until it is garbage collected, whether or not it
 * can be seen. Once textures fill JavaFX's 512 MB, the window stops repainting. With a pool, only
 * the front tab holds canvases, however many tabs are open or have been. A texture grows and never
 * shrinks, so canvases of very different sizes have different pools. UI thread only.
 */
public final class CanvasPool {
  private final Deque<Canvas> free = new ArrayDeque<>();

  /** A canvas of any size, with whatever was last drawn on it. */
  public Canvas borrow() {
    return free.isEmpty() ? new Canvas() : free.pop();
  }

  /** Takes back a canvas that has been removed from its parent. */
  public void giveBack(Canvas canvas) {
    free.push(canvas);
  }
}

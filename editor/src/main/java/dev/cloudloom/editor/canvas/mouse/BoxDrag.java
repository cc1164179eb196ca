package dev.cloudloom.editor.canvas.mouse;

import dev.cloudloom.editor.canvas.action.GraphCanvas;
import dev.cloudloom.editor.canvas.paint.DisplayList;
import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.graph.Box;
import dev.cloudloom.graph.Point;
import javafx.scene.input.MouseEvent;

/** Selects what a box touches. Shift adds to the selection, and Ctrl takes from it. */
final class BoxDrag implements Drag {
  private final GraphCanvas view;
  private final Point start;
  private final Selection before;
  private Box box;

  BoxDrag(GraphCanvas view, MouseEvent press) {
    this.view = view;
    start = view.world(press);
    box = Box.between(start, start);
    before =
        press.isShiftDown() || press.isShortcutDown()
            ? view.document().selection()
            : Selection.NONE;
  }

  @Override
  public void move(MouseEvent event) {
    box = Box.between(start, view.world(event));
  }

  @Override
  public void drop(MouseEvent event, boolean moved) {
    Selection inside = moved ? view.model().within(box) : Selection.NONE;
    view.document().select(event.isShortcutDown() ? before.without(inside) : before.with(inside));
  }

  @Override
  public void paint(DisplayList display) {
    display.panel(box, ThemeColors.faded(view.colors().accent(), 0.12), view.colors().accent());
  }
}

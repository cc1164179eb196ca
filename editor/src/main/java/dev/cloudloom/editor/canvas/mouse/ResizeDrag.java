package dev.cloudloom.editor.canvas.mouse;

import dev.cloudloom.editor.canvas.action.GraphCanvas;
import dev.cloudloom.graph.Box;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.edit.AnnotationEdits;
import java.util.Map;
import javafx.scene.input.MouseEvent;

/** Pulls the corner of a frame or a note. */
record ResizeDrag(GraphCanvas view, int index) implements Drag {
  @Override
  public void move(MouseEvent event) {
    Box box = view.model().frames().get(index);
    Point at = view.world(event);
    view.model()
        .frames()
        .set(
            index,
            new Box(
                box.x(),
                box.y(),
                Math.rint(Math.max(80, at.x() - box.x() + 6)),
                Math.rint(Math.max(40, at.y() - box.y() + 6))));
  }

  @Override
  public void drop(MouseEvent event, boolean moved) {
    Box box = view.model().frames().get(index);
    view.document().edit("Resize", draft -> AnnotationEdits.reshape(draft, Map.of(index, box)));
    view.rebuild();
  }
}

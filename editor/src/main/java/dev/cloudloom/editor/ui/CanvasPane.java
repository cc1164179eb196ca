package dev.cloudloom.editor.ui;

import java.util.function.Consumer;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A region that is painted as a canvas, and holds one only while it can be seen. */
public final class CanvasPane extends Region {
  private final Consumer<GraphicsContext> painter;
  private @Nullable Canvas canvas;

  /**
   * @param painter draws all of it on a cleared canvas, whenever it appears or changes its size
   */
  public CanvasPane(CanvasPool pool, Consumer<GraphicsContext> painter) {
    this.painter = painter;
    layoutBoundsProperty().subscribe((_, _) -> repaint());
    Visibility.of(this)
        .subscribe(
            (_, shown) -> {
              if (shown) {
                canvas = pool.borrow();
                canvas.setManaged(false);
                getChildren().add(canvas);
                repaint();
              } else if (canvas != null) {
                getChildren().clear();
                pool.giveBack(canvas);
                canvas = null;
              }
            });
  }

  public void repaint() {
    if (canvas != null) {
      canvas.setWidth(getWidth());
      canvas.setHeight(getHeight());
      GraphicsContext gc = canvas.getGraphicsContext2D();
      gc.clearRect(0, 0, getWidth(), getHeight());
      gc.save();
      painter.accept(gc);
      gc.restore();
    }
  }
}

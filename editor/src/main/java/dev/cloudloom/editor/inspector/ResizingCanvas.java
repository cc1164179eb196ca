package dev.cloudloom.editor.inspector;

import java.util.function.Consumer;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Pane;

/** A canvas as wide as its place, which is painted again when that changes. */
final class ResizingCanvas extends Pane {
  private final Canvas canvas = new Canvas();
  private final Consumer<GraphicsContext> painter;

  ResizingCanvas(double height, Consumer<GraphicsContext> painter) {
    this.painter = painter;
    canvas.setManaged(false);
    getChildren().add(canvas);
    setPrefHeight(height);
    setMinSize(0, USE_PREF_SIZE);
    layoutBoundsProperty().subscribe((_, _) -> repaint());
  }

  void repaint() {
    canvas.setWidth(getWidth());
    canvas.setHeight(getHeight());
    canvas.getGraphicsContext2D().clearRect(0, 0, getWidth(), getHeight());
    painter.accept(canvas.getGraphicsContext2D());
  }
}

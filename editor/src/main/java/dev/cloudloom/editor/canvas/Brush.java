package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.look.Fonts;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;

/** Simple shapes and text, in the coordinates of a layout. */
record Brush(GraphicsContext pen, Camera camera) {
  private static final double BASELINE = 4;

  void lines(List<String> lines, Fonts font, Color color, double left, double top) {
    for (int i = 0; i < lines.size(); i++) {
      text(lines.get(i), font, color, left, top + (i + 0.5) * Geometry.LINE);
    }
  }

  void text(String text, Fonts font, Color color, double left, double middle) {
    if (!text.isEmpty()) {
      Painter.write(
          pen, camera, text, font.at(camera.zoom()), color, new Point(left, middle + BASELINE));
    }
  }

  void fill(Box box, Paint paint, double round) {
    pen.setFill(paint);
    if (round == 0) {
      pen.fillRect(box.x(), box.y(), box.width(), box.height());
    } else {
      pen.fillRoundRect(box.x(), box.y(), box.width(), box.height(), round, round);
    }
  }

  void disc(Point centre, double radius, Color color) {
    pen.setFill(color);
    pen.fillOval(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
  }

  void diamond(Point centre, double radius, Color color) {
    double x = centre.x();
    double y = centre.y();
    pen.setFill(color);
    pen.fillPolygon(
        new double[] {x - radius, x, x + radius, x},
        new double[] {y, y - radius, y, y + radius},
        4);
  }
}

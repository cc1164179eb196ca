package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Point;
import javafx.scene.canvas.GraphicsContext;

/** The shape of a wire: it leaves to the right and arrives from the left. */
record Curve(Point from, Point to) {
  private static final int STEPS = 24;

  private double reach() {
    double across = to.x() - from.x();
    return across >= 0
        ? Math.max(across / 2, Math.min(40, Math.abs(to.y() - from.y()) / 2))
        : Math.min(160, 40 - across / 2);
  }

  Box bounds() {
    return Box.between(from, to).grown(to.x() - from.x() < 80 ? 50 : 4);
  }

  Point at(double t) {
    double s = 1 - t;
    double ease = t * t * (3 - 2 * t);
    return new Point(
        from.x() + (to.x() - from.x()) * ease + 3 * reach() * s * t * (s - t),
        from.y() + (to.y() - from.y()) * ease);
  }

  void trace(GraphicsContext pen) {
    pen.moveTo(from.x(), from.y());
    pen.bezierCurveTo(from.x() + reach(), from.y(), to.x() - reach(), to.y(), to.x(), to.y());
  }

  double distance(Point point) {
    double least = Double.POSITIVE_INFINITY;
    Point a = from;
    for (int i = 1; i <= STEPS; i++) {
      Point b = at((double) i / STEPS);
      double dx = b.x() - a.x();
      double dy = b.y() - a.y();
      double t =
          Math.clamp(
              ((point.x() - a.x()) * dx + (point.y() - a.y()) * dy) / (dx * dx + dy * dy + 1e-9),
              0,
              1);
      least = Math.min(least, Math.hypot(a.x() + t * dx - point.x(), a.y() + t * dy - point.y()));
      a = b;
    }
    return least;
  }
}

package dev.cloudloom.editor.canvas.model;

import dev.cloudloom.graph.Box;
import dev.cloudloom.graph.Point;
import java.util.stream.IntStream;
import javafx.scene.canvas.GraphicsContext;

/**
 * The shape of a wire: it leaves to the right and arrives from the left.
 *
 * @param reach how far it leans out at each end; with none it is straight
 */
public record WireCurve(Point from, Point to, double reach) {
  private static final int STEPS = 24;

  public static WireCurve between(Point from, Point to) {
    double across = to.x() - from.x();
    return new WireCurve(
        from,
        to,
        across >= 0
            ? Math.max(across / 2, Math.min(40, Math.abs(to.y() - from.y()) / 2))
            : Math.min(160, 40 - across / 2));
  }

  public Box bounds() {
    Box ends = Box.between(from, to);
    return to.x() - from.x() >= reach
        ? ends
        : ends.moved(-reach / 2, 0).union(ends.moved(reach / 2, 0));
  }

  /** Whether it may go through a box. */
  public boolean passes(Box box) {
    Box near = box.grown(2);
    return IntStream.range(0, STEPS)
        .anyMatch(i -> near.meets(Box.between(at((double) i / STEPS), at((i + 1.0) / STEPS))));
  }

  public Point at(double t) {
    double s = 1 - t;
    double slowDown = t * t * (3 - 2 * t);
    return new Point(
        from.x() + (to.x() - from.x()) * slowDown + 3 * reach * s * t * (s - t),
        from.y() + (to.y() - from.y()) * slowDown);
  }

  public void trace(GraphicsContext gc) {
    gc.moveTo(from.x(), from.y());
    if (reach == 0) {
      gc.lineTo(to.x(), to.y());
    } else {
      gc.bezierCurveTo(from.x() + reach, from.y(), to.x() - reach, to.y(), to.x(), to.y());
    }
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

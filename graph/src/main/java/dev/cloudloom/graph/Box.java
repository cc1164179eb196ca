package dev.cloudloom.graph;

/** A rectangle in a layout. */
public record Box(double x, double y, double width, double height) {
  public static Box between(Point a, Point b) {
    return new Box(
        Math.min(a.x(), b.x()),
        Math.min(a.y(), b.y()),
        Math.abs(a.x() - b.x()),
        Math.abs(a.y() - b.y()));
  }

  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public Point corner() {
    return new Point(x, y);
  }

  public Point centre() {
    return new Point(x + width / 2, y + height / 2);
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() <= right() && point.y() >= y && point.y() <= bottom();
  }

  public boolean contains(Box other) {
    return other.x >= x && other.right() <= right() && other.y >= y && other.bottom() <= bottom();
  }

  public boolean meets(Box other) {
    return other.x <= right() && other.right() >= x && other.y <= bottom() && other.bottom() >= y;
  }

  public Box union(Box other) {
    return between(
        new Point(Math.min(x, other.x), Math.min(y, other.y)),
        new Point(Math.max(right(), other.right()), Math.max(bottom(), other.bottom())));
  }

  /** The part that lies in another box, which it must meet. */
  public Box clipped(Box other) {
    return between(
        new Point(Math.max(x, other.x), Math.max(y, other.y)),
        new Point(Math.min(right(), other.right()), Math.min(bottom(), other.bottom())));
  }

  public Box grown(double margin) {
    return new Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }

  public Box moved(double right, double down) {
    return new Box(x + right, y + down, width, height);
  }
}

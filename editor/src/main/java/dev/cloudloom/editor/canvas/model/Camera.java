package dev.cloudloom.editor.canvas.model;

import dev.cloudloom.graph.Box;
import dev.cloudloom.graph.Point;

/** Which part of a layout is in view. It is no part of the file. */
public record Camera(double left, double top, double zoom) {
  private static final double LEAST = 0.02;
  private static final double MOST = 2.5;

  /** Shows all of a box, no larger than life. */
  public static Camera framing(Box box, double width, double height) {
    double zoom =
        Math.clamp(Math.min((width - 70) / box.width(), (height - 70) / box.height()), LEAST, 1);
    return new Camera(0, 0, zoom).centredOn(box.centre(), width, height);
  }

  public Camera centredOn(Point centre, double width, double height) {
    return new Camera(
        Math.rint(width / 2 - centre.x() * zoom), Math.rint(height / 2 - centre.y() * zoom), zoom);
  }

  public Point toWorld(double x, double y) {
    return new Point((x - left) / zoom, (y - top) / zoom);
  }

  public Point toScreen(Point point) {
    return new Point(point.x() * zoom + left, point.y() * zoom + top);
  }

  public Box toScreen(Box box) {
    return Box.between(toScreen(box.corner()), toScreen(new Point(box.right(), box.bottom())));
  }

  public Box toWorld(Box box) {
    return Box.between(toWorld(box.x(), box.y()), toWorld(box.right(), box.bottom()));
  }

  public Box view(double width, double height) {
    return toWorld(new Box(0, 0, width, height));
  }

  /** By whole pixels, which keeps lines and text sharp. */
  public Camera panned(double right, double down) {
    return new Camera(Math.rint(left + right), Math.rint(top + down), zoom);
  }

  /** Keeps what is at one point of the screen there. It stops at life size on the way past. */
  public Camera zoomed(double factor, double x, double y) {
    double wanted = Math.clamp(zoom * factor, LEAST, MOST);
    double next = (zoom - 1) * (wanted - 1) < 0 ? 1 : wanted;
    Point fixed = toWorld(x, y);
    return new Camera(Math.rint(x - fixed.x() * next), Math.rint(y - fixed.y() * next), next);
  }
}

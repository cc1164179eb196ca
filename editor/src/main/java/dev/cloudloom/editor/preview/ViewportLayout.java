package dev.cloudloom.editor.preview;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * Where the instances of a picture lie in a pane. Lengths are in the screen's own pixels, so that
 * at a whole scale each pixel of the picture is a square of them.
 *
 * @param zoom 0 to fit
 * @param centreX the point of the picture in the middle of each cell, as is {@code centreY}
 */
public record ViewportLayout(
    Size pane,
    Size picture,
    int instances,
    boolean crisp,
    double zoom,
    double centreX,
    double centreY) {
  private static final List<Double> ZOOMS =
      List.of(1 / 16.0, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0);
  private static final int GAP = 6;

  public static final ViewportLayout NONE =
      new ViewportLayout(new Size(1, 1), new Size(1, 1), 1, true, 0, 0, 0);

  public record Size(int width, int height) {}

  /** One pixel of one instance. */
  public record Spot(int instance, int x, int y) {}

  /** The same zoom on something else. A crisp picture that fits twice over gets a whole scale. */
  public ViewportLayout of(Size pane, Size picture, int instances, boolean crisp) {
    return new ViewportLayout(pane, picture, instances, crisp, zoom, centreX, centreY)
        .centred(zoom, centreX, centreY);
  }

  /** As many as make the pictures largest. */
  private int columns() {
    return IntStream.rangeClosed(1, instances)
        .filter(count -> instances % count == 0)
        .boxed()
        .max(Comparator.comparingDouble(count -> fit(room(count))))
        .orElse(1);
  }

  private Size room(int columns) {
    int rows = instances / columns;
    return new Size(
        Math.max(1, (pane.width - GAP * (columns - 1)) / columns),
        Math.max(1, (pane.height - GAP * (rows - 1)) / rows));
  }

  private double fit(Size room) {
    return Math.min((double) room.width / picture.width, (double) room.height / picture.height);
  }

  public double scale() {
    double fit = fit(room(columns()));
    return zoom > 0 ? zoom : crisp && fit >= 2 ? Math.floor(fit) : fit;
  }

  /** What is seen of each instance. */
  private Size cell() {
    Size room = room(columns());
    return new Size(
        Math.clamp(Math.round(picture.width * scale()), 1, room.width),
        Math.clamp(Math.round(picture.height * scale()), 1, room.height));
  }

  public Rectangle2D cell(int instance) {
    Size cell = cell();
    int columns = columns();
    int left = (pane.width + GAP - columns * (cell.width + GAP)) / 2;
    int top = (pane.height + GAP - instances / columns * (cell.height + GAP)) / 2;
    int row = instance / columns;
    return new Rectangle2D(
        left + instance % columns * (cell.width + GAP),
        top + row * (cell.height + GAP),
        cell.width,
        cell.height);
  }

  /** Where an instance's top left corner is, seen or not. */
  public Point2D origin(int instance) {
    Rectangle2D cell = cell(instance);
    return new Point2D(
        cell.getMinX() + Math.rint(cell.getWidth() / 2 - centreX * scale()),
        cell.getMinY() + Math.rint(cell.getHeight() / 2 - centreY * scale()));
  }

  /** The pixels that are worth drawing. */
  public SampleGrid visible() {
    Rectangle2D cell = cell(0);
    Point2D from = toPicture(0, new Point2D(cell.getMinX(), cell.getMinY()));
    Point2D to = toPicture(0, new Point2D(cell.getMaxX(), cell.getMaxY()));
    // From even pixels, so that derivatives are taken in the same blocks as in the whole picture.
    double left = Math.max(0, 2 * Math.floor(from.getX() / 2));
    double top = Math.max(0, 2 * Math.floor(from.getY() / 2));
    return SampleGrid.over(
        left,
        top,
        Math.min(picture.width, Math.ceil(to.getX())) - left,
        Math.min(picture.height, Math.ceil(to.getY())) - top,
        Math.max(1, Math.floor(1 / scale())));
  }

  public Point2D toPicture(int instance, Point2D inPane) {
    return inPane.subtract(origin(instance)).multiply(1 / scale());
  }

  public Optional<Spot> spot(Point2D inPane) {
    return IntStream.range(0, instances)
        .filter(instance -> cell(instance).contains(inPane))
        .mapToObj(
            instance -> {
              Point2D at = toPicture(instance, inPane);
              return new Spot(
                  instance,
                  Math.clamp((int) at.getX(), 0, picture.width - 1),
                  Math.clamp((int) at.getY(), 0, picture.height - 1));
            })
        .findFirst();
  }

  /** At a scale, or for 0, fitted. */
  public ViewportLayout zoomed(double scale) {
    return centred(scale, centreX, centreY);
  }

  /** One step in or out, about a point of the pane. Going out stops at fitting. */
  public ViewportLayout stepped(boolean in, Point2D inPane) {
    double now = scale();
    double next =
        (in ? ZOOMS : ZOOMS.reversed())
            .stream().filter(each -> in ? each > now : each < now).findFirst().orElse(now);
    if (!in && next <= zoomed(0).scale()) {
      return zoomed(0);
    }
    Point2D held =
        spot(inPane)
            .map(spot -> toPicture(spot.instance(), inPane))
            .orElse(new Point2D(centreX, centreY));
    return centred(
        next,
        held.getX() + (centreX - held.getX()) * now / next,
        held.getY() + (centreY - held.getY()) * now / next);
  }

  public ViewportLayout panned(Point2D by) {
    return centred(zoom, centreX - by.getX() / scale(), centreY - by.getY() / scale());
  }

  /** As near to a centre as leaves no gap at an edge. */
  private ViewportLayout centred(double nextZoom, double x, double y) {
    var next = new ViewportLayout(pane, picture, instances, crisp, nextZoom, x, y);
    double halfWidth = Math.min(picture.width, next.cell().width / next.scale()) / 2;
    double halfHeight = Math.min(picture.height, next.cell().height / next.scale()) / 2;
    return new ViewportLayout(
        pane,
        picture,
        instances,
        crisp,
        nextZoom,
        Math.clamp(x, halfWidth, picture.width - halfWidth),
        Math.clamp(y, halfHeight, picture.height - halfHeight));
  }
}

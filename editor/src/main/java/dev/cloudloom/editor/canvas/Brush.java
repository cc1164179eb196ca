package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Fonts;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;

/** Takes shapes and text in the coordinates of a layout, and lists them as marks. */
record Brush(List<Mark> marks, Camera camera, double opacity) {
  private static final double BASELINE = 4;

  /** Corners that are rounded by fewer pixels than this are left square. */
  private static final double LEAST_ROUND = 4.5;

  Brush faded(double share) {
    return new Brush(marks, camera, share);
  }

  /** A brush whose origin is at a point, and which draws no smaller than at some zoom. */
  Brush pinned(Point origin, double leastZoom) {
    Point at = snapped(origin);
    return new Brush(
        marks, new Camera(at.x(), at.y(), Math.max(leastZoom, camera.zoom())), opacity);
  }

  private Point snapped(Point point) {
    Point at = camera.toScreen(point);
    return new Point(Math.rint(at.x()), Math.rint(at.y()));
  }

  private Box snapped(Box box) {
    return Box.between(snapped(box.corner()), snapped(new Point(box.right(), box.bottom())));
  }

  private Color ink(Color color) {
    return opacity == 1 ? color : Colors.faded(color, opacity);
  }

  void lines(List<String> lines, Fonts font, Color color, double left, double top) {
    for (int i = 0; i < lines.size(); i++) {
      text(lines.get(i), font, color, left, top + (i + 0.5) * Geometry.LINE);
    }
  }

  void text(String text, Fonts font, Color color, double left, double middle) {
    if (!text.isEmpty()) {
      marks.add(
          new Mark.Words(
              text,
              font.at(camera.zoom()),
              ink(color),
              snapped(new Point(left, middle + BASELINE)),
              font.width(text) * camera.zoom()));
    }
  }

  void centred(String text, Fonts font, Color color, Point centre) {
    text(text, font, color, centre.x() - font.width(text) / 2, centre.y());
  }

  void fill(Box box, Paint paint, double round) {
    Paint fill = paint instanceof Color color ? ink(color) : paint;
    double diameter = round * camera.zoom();
    marks.add(
        diameter < LEAST_ROUND
            ? new Mark.Block(snapped(box), fill)
            : new Mark.Rounded(snapped(box), fill, diameter));
  }

  /** A plain rectangle with an edge one pixel wide. */
  void panel(Box box, Color fill, Color edge) {
    Box all = snapped(box);
    marks.add(new Mark.Block(all, fill));
    Stream.of(
            new Box(all.x(), all.y(), all.width(), 1),
            new Box(all.x(), all.bottom() - 1, all.width(), 1),
            new Box(all.x(), all.y(), 1, all.height()),
            new Box(all.right() - 1, all.y(), 1, all.height()))
        .forEach(side -> marks.add(new Mark.Block(side, edge)));
  }

  /** Some pixels of the screen around a box. */
  Box around(Box box, double pixels) {
    return box.grown(Math.rint(pixels) / camera.zoom());
  }

  private Box square(Point centre, double radius) {
    return camera.toScreen(Box.between(centre, centre).grown(radius));
  }

  void disc(Point centre, double radius, Color color) {
    Box box = square(centre, radius);
    marks.add(new Mark.Rounded(box, ink(color), box.width()));
  }

  void diamond(Point centre, double radius, Color color) {
    marks.add(new Mark.Diamond(square(centre, radius), ink(color)));
  }

  void image(Image image, Box box) {
    Box place = snapped(box);
    if (place.width() > 0 && place.height() > 0) {
      marks.add(new Mark.Photo(place, image));
    }
  }

  void stroke(Curve curve, Color color, double width) {
    marks.add(
        new Mark.Stroke(
            new Curve(
                camera.toScreen(curve.from()),
                camera.toScreen(curve.to()),
                curve.reach() * camera.zoom()),
            color,
            width * camera.zoom()));
  }
}

package dev.cloudloom.editor.viewer;

import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.preview.Framing;
import dev.cloudloom.editor.preview.Orbit;
import dev.cloudloom.editor.preview.Viewing;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.shape.ArcType;

/** Two ways to drag the sun: a ring where it stands in the picture, and a dial of the whole sky. */
final class Sun {
  private static final double RADIUS = 28;
  private static final double MARGIN = 6;
  private static final double RING = 22;
  private static final Color GOLD = Color.web("#ffd257");

  private final Viewing viewing;
  private final Viewport viewport;
  final Canvas dial = new Canvas(2 * (RADIUS + MARGIN), 2 * (RADIUS + MARGIN));
  final Region handle = new Region();

  Sun(Viewing viewing, Viewport viewport) {
    this.viewing = viewing;
    this.viewport = viewport;
    handle.getStyleClass().add("sun-handle");
    handle.resize(RING, RING);
    handle.setManaged(false);
    handle.setOnMouseDragged(this::dragRing);
    dial.getStyleClass().add("sun-dial");
    dial.setManaged(false);
    dial.setOnMousePressed(this::dragDial);
    dial.setOnMouseDragged(this::dragDial);
    Tooltip.install(
        dial,
        new Tooltip(
            "Drag the sun. The middle is overhead, the ring is the horizon, and up is ahead"));
    viewport.hoverProperty().subscribe((_, _) -> update());
  }

  private void dragDial(MouseEvent event) {
    Point2D at =
        new Point2D(event.getX(), event.getY())
            .subtract(RADIUS + MARGIN, RADIUS + MARGIN)
            .multiply(1 / RADIUS);
    viewing.move(orbit -> orbit.withSunOnDial(at));
  }

  private void dragRing(MouseEvent event) {

    Framing framing = viewport.framing.get();
    Point2D at =
        framing
            .toPicture(0, viewport.at(event.getSceneX(), event.getSceneY()))
            .subtract(centre(framing));
    viewing.move(orbit -> orbit.withSunOnScreen(at.multiply(1 / centre(framing).getY())));
  }

  private static Point2D centre(Framing framing) {
    return new Point2D(framing.picture().width(), framing.picture().height()).multiply(0.5);
  }

  void update() {
    Orbit orbit = viewing.orbit();
    Framing framing = viewport.framing.get();
    Rectangle2D cell = framing.cell(0);
    Optional<Point2D> inPane =
        Optional.ofNullable(orbit)
            .flatMap(Orbit::sunOnScreen)
            .map(
                at ->
                    at.multiply(centre(framing).getY())
                        .add(centre(framing))
                        .multiply(framing.scale())
                        .add(framing.origin(0)))
            .filter(at -> handle.isPressed() || (viewport.isHover() && cell.contains(at)));
    handle.setVisible(inPane.isPresent());
    inPane
        .map(at -> at.multiply(1 / viewport.density()))
        .ifPresent(at -> handle.relocate(at.getX() - RING / 2, at.getY() - RING / 2));
    dial.setVisible(orbit != null);
    if (orbit != null) {
      dial.relocate(
          viewport.getWidth() - dial.getWidth() - 2, viewport.getHeight() - dial.getHeight() - 2);
      paint(orbit);
    }
  }

  private void paint(Orbit orbit) {
    GraphicsContext pen = dial.getGraphicsContext2D();
    double middle = RADIUS + MARGIN;
    double horizon = RADIUS * Orbit.HORIZON;
    pen.clearRect(0, 0, dial.getWidth(), dial.getHeight());
    pen.setFill(Color.web("#10141c", 0.72));
    pen.fillOval(MARGIN, MARGIN, 2 * RADIUS, 2 * RADIUS);
    pen.setFill(Color.gray(1, 0.18));
    pen.fillArc(
        middle - horizon,
        middle - horizon,
        2 * horizon,
        2 * horizon,
        90 - orbit.fov() / 2,
        orbit.fov(),
        ArcType.ROUND);
    pen.setStroke(Color.gray(1, 0.5));
    pen.strokeOval(middle - horizon, middle - horizon, 2 * horizon, 2 * horizon);
    Point2D sun = orbit.sunOnDial().multiply(RADIUS).add(middle, middle);
    pen.setStroke(Colors.faded(GOLD, 0.6));
    pen.strokeLine(middle, middle, sun.getX(), sun.getY());
    pen.setFill(GOLD);
    pen.fillOval(sun.getX() - 5, sun.getY() - 5, 10, 10);
  }
}

package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.viewer.Backdrop;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Paint;
import javafx.scene.paint.Stop;
import org.kordamp.ikonli.feather.Feather;

/** Edits a gradient or a curve: press to add a stop, drag to move it, right-click to remove it. */
final class StopsControl extends Control {
  private static final double INSET = 7;
  private static final double REACH = 9;
  private static final double STRIP = 26;
  private static final Scale UNIT = new Scale(Scalar.FLOAT, new Parameter.Range(0, 1, true));

  private final Host host;
  private final Sketch sketch;
  private final NumberBar position;
  private final Consumer<Constant> showValue;

  private Stops shown;
  private int chosen;

  StopsControl(Stops first, Host host) {
    this.host = host;
    shown = first;
    sketch =
        new Sketch(
            first.colors() ? STRIP + 16 : 130,
            pen -> {
              if (shown.colors()) {
                paintGradient(pen);
              } else {
                paintCurve(pen);
              }
            });
    sketch.getStyleClass().add(first.colors() ? "gradient" : "curve");
    position = new NumberBar(UNIT, host, at -> write(shown.moved(chosen, at)));
    Region value;
    if (first.colors()) {
      var well = new ColorWell(host, this::setValue);
      well.setPrefWidth(0);
      showValue = well::show;
      value = well;
    } else {
      var bar = new NumberBar(UNIT, host, y -> setValue(Stops.unit(y)));
      showValue = constant -> bar.show(constant, 0);
      value = bar;
    }
    var tools =
        new HBox(
            4,
            position,
            value,
            Look.button(Feather.REPEAT, "Reverse", () -> write(shown.reversed())),
            Look.button(Feather.TRASH_2, "Remove this stop", () -> write(shown.without(chosen))));
    tools.setAlignment(Pos.CENTER_LEFT);
    getChildren().addAll(sketch, tools);
    host.dragsAreGestures(sketch);
    sketch.setOnMousePressed(this::press);
    sketch.setOnMouseDragged(this::drag);
    sketch.setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2
              && event.getButton() == MouseButton.PRIMARY
              && shown.colors()) {
            host.pick(sketch, shown.stops().get(chosen).value(), this::setValue);
          }
        });
  }

  private void write(Stops next) {
    host.write().accept(next);
  }

  private void setValue(Constant value) {
    write(shown.with(chosen, value));
  }

  private double x(double position) {
    return INSET + position * (sketch.getWidth() - 2 * INSET);
  }

  private double y(double value) {
    return INSET + (1 - value) * (sketch.getHeight() - 2 * INSET);
  }

  private double positionOf(MouseEvent event) {
    return (event.getX() - INSET) / (sketch.getWidth() - 2 * INSET);
  }

  private double distance(int index, MouseEvent event) {
    Stops.Stop stop = shown.stops().get(index);
    return Math.hypot(
        x(stop.position()) - event.getX(),
        shown.colors() ? 0 : y(stop.value().numbers().getFirst()) - event.getY());
  }

  private void press(MouseEvent event) {
    Optional<Integer> near =
        IntStream.range(0, shown.stops().size())
            .boxed()
            .filter(i -> distance(i, event) < REACH)
            .min(Comparator.comparingDouble(i -> distance(i, event)));
    if (event.isSecondaryButtonDown()) {
      near.ifPresent(index -> write(shown.without(index)));
    } else if (near.isPresent()) {
      chosen = near.get();
      show(shown);
    } else {
      chosen = shown.slot(positionOf(event));
      write(dragged(shown.added(positionOf(event)), event));
      show(shown);
    }
  }

  private void drag(MouseEvent event) {
    if (event.isPrimaryButtonDown() && !event.isStillSincePress()) {
      write(dragged(shown, event));
    }
  }

  private Stops dragged(Stops stops, MouseEvent event) {
    Stops moved = stops.moved(chosen, positionOf(event));
    return stops.colors()
        ? moved
        : moved.with(
            chosen, Stops.unit(1 - (event.getY() - INSET) / (sketch.getHeight() - 2 * INSET)));
  }

  private void paintGradient(GraphicsContext pen) {
    Colors colors = host.look().colors();
    var ramp =
        new LinearGradient(
            x(0),
            0,
            x(1),
            0,
            false,
            CycleMethod.NO_CYCLE,
            shown.stops().stream()
                .map(stop -> new Stop(stop.position(), Colors.paint(stop.value())))
                .toList());
    for (Paint paint : List.of(Backdrop.CHECKERS.paint(colors.dark()), ramp)) {
      pen.setFill(paint);
      pen.fillRoundRect(0, 0, sketch.getWidth(), STRIP, 8, 8);
    }
    pen.setStroke(colors.edge());
    pen.setLineWidth(1);
    pen.strokeRoundRect(0.5, 0.5, sketch.getWidth() - 1, STRIP - 1, 8, 8);
    for (int i = 0; i < shown.stops().size(); i++) {
      Stops.Stop stop = shown.stops().get(i);
      double x = Math.rint(x(stop.position()));
      double[] xs = {x, x + 5.5, x + 5.5, x - 5.5, x - 5.5};
      double[] ys = {STRIP - 3, STRIP + 3.5, STRIP + 13.5, STRIP + 13.5, STRIP + 3.5};
      Color color = Colors.paint(stop.value());
      pen.setFill(Color.color(color.getRed(), color.getGreen(), color.getBlue()));
      pen.fillPolygon(xs, ys, xs.length);
      pen.setStroke(i == chosen ? colors.accent() : colors.dim());
      pen.setLineWidth(i == chosen ? 2 : 1);
      pen.strokePolygon(xs, ys, xs.length);
    }
  }

  private void paintCurve(GraphicsContext pen) {
    Colors colors = host.look().colors();
    pen.setFill(colors.field());
    pen.fillRoundRect(0, 0, sketch.getWidth(), sketch.getHeight(), 8, 8);
    pen.setStroke(Colors.faded(colors.edge(), 0.7));
    pen.setLineWidth(1);
    for (int line = 0; line <= 4; line++) {
      double x = Math.floor(x(line / 4.0)) + 0.5;
      double y = Math.floor(y(line / 4.0)) + 0.5;
      pen.strokeLine(x, y(0), x, y(1));
      pen.strokeLine(x(0), y, x(1), y);
    }
    List<Point2D> points =
        shown.stops().stream()
            .map(stop -> new Point2D(x(stop.position()), y(stop.value().numbers().getFirst())))
            .toList();
    pen.beginPath();
    pen.moveTo(x(0), points.getFirst().getY());
    points.forEach(point -> pen.lineTo(point.getX(), point.getY()));
    pen.lineTo(x(1), points.getLast().getY());
    pen.setStroke(colors.accent());
    pen.setLineWidth(2);
    pen.stroke();
    pen.lineTo(x(1), y(0));
    pen.lineTo(x(0), y(0));
    pen.setFill(Colors.faded(colors.accent(), 0.12));
    pen.fill();
    for (int i = 0; i < points.size(); i++) {
      pen.setFill(i == chosen ? colors.accent() : colors.field());
      pen.fillOval(points.get(i).getX() - 4.5, points.get(i).getY() - 4.5, 9, 9);
      pen.strokeOval(points.get(i).getX() - 4.5, points.get(i).getY() - 4.5, 9, 9);
    }
  }

  @Override
  void show(Content content) {
    shown = (Stops) content;
    chosen = Math.min(chosen, shown.stops().size() - 1);
    position.show(Stops.unit(shown.stops().get(chosen).position()), 0);
    showValue.accept(shown.stops().get(chosen).value());
    sketch.repaint();
  }
}

package dev.cloudloom.editor.ui;

import dev.cloudloom.graph.Constant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.event.EventHandler;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Paint;
import javafx.scene.paint.Stop;

/**
 * Picks a colour by hue, saturation, brightness and alpha, or by its digits, and reports each
 * change.
 */
public final class ColorChooser extends VBox {
  private static final double WIDTH = 200;

  private static final CanvasPool CANVASES = new CanvasPool();

  private final Consumer<Color> listener;
  private final CanvasPane square = canvas(120, this::paintSquare);
  private final CanvasPane hues = canvas(14, this::paintHues);
  private final CanvasPane alphas = canvas(14, this::paintAlphas);
  private final TextField digits = new TextField();
  private double hue;
  private double saturation;
  private double brightness;
  private double alpha;

  public ColorChooser(Constant start, Consumer<Constant> change, Runnable done) {
    super(8);
    listener =
        color ->
            change.accept(
                new Constant(
                    start.type(),
                    List.of(
                        color.getRed(), color.getGreen(), color.getBlue(), color.getOpacity())));
    getStyleClass().add("popover-card");
    digits.setPrefWidth(WIDTH);
    getChildren().addAll(square, hues, alphas, digits);
    follow(
        square,
        (x, y) -> {
          saturation = x;
          brightness = 1 - y;
        });
    follow(hues, (x, _) -> hue = x * 359.9);
    follow(alphas, (x, _) -> alpha = x);
    digits
        .textProperty()
        .addListener(
            (_, _, text) -> {
              if (text.matches("#?\\p{XDigit}{6}(\\p{XDigit}{2})?") && !text.equals(printed())) {
                show(Color.web(text));
                listener.accept(Color.web(text));
              }
            });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.ESCAPE) {
            key.consume();
            done.run();
          }
        });
    show(ThemeColors.paint(start));
    digits.setText(printed());
  }

  public void start() {
    Widgets.startTyping(digits);
  }

  private static CanvasPane canvas(double height, Consumer<GraphicsContext> painter) {
    var canvas = new CanvasPane(CANVASES, painter);
    canvas.setMinSize(WIDTH, height);
    return canvas;
  }

  private void follow(CanvasPane canvas, BiConsumer<Double, Double> move) {
    EventHandler<MouseEvent> handler =
        event -> {
          move.accept(
              Math.clamp(event.getX() / canvas.getWidth(), 0, 1),
              Math.clamp(event.getY() / canvas.getHeight(), 0, 1));
          paint();
          digits.setText(printed());
          listener.accept(color());
        };
    canvas.setOnMousePressed(handler);
    canvas.setOnMouseDragged(handler);
  }

  private Color color() {
    return Color.hsb(hue, saturation, brightness, alpha);
  }

  private String printed() {
    return "#" + color().toString().substring(2, alpha == 1 ? 8 : 10);
  }

  private void show(Color color) {
    hue = color.getHue();
    saturation = color.getSaturation();
    brightness = color.getBrightness();
    alpha = color.getOpacity();
    paint();
  }

  private void paint() {
    List.of(square, hues, alphas).forEach(CanvasPane::repaint);
  }

  private void paintSquare(GraphicsContext gc) {
    fill(gc, across(List.of(Color.WHITE, Color.hsb(hue, 1, 1))));
    fill(
        gc,
        new LinearGradient(
            0,
            0,
            0,
            1,
            true,
            CycleMethod.NO_CYCLE,
            new Stop(0, Color.TRANSPARENT),
            new Stop(1, Color.BLACK)));
    mark(gc, saturation, 1 - brightness);
  }

  private void paintHues(GraphicsContext gc) {
    fill(gc, across(IntStream.rangeClosed(0, 6).mapToObj(i -> Color.hsb(i * 60.0, 1, 1)).toList()));
    mark(gc, hue / 360, 0.5);
  }

  private void paintAlphas(GraphicsContext gc) {
    fill(gc, across(List.of(Color.gray(0.3), Color.hsb(hue, saturation, brightness))));
    mark(gc, alpha, 0.5);
  }

  private static Paint across(List<Color> colors) {
    return new LinearGradient(
        0,
        0,
        1,
        0,
        true,
        CycleMethod.NO_CYCLE,
        IntStream.range(0, colors.size())
            .mapToObj(i -> new Stop(i / (colors.size() - 1.0), colors.get(i)))
            .toList());
  }

  private static void fill(GraphicsContext gc, Paint paint) {
    gc.setFill(paint);
    gc.fillRect(0, 0, gc.getCanvas().getWidth(), gc.getCanvas().getHeight());
  }

  private static void mark(GraphicsContext gc, double x, double y) {
    Canvas canvas = gc.getCanvas();
    for (Color ring : List.of(Color.BLACK, Color.WHITE)) {
      gc.setStroke(ring);
      gc.setLineWidth(ring.equals(Color.BLACK) ? 3.5 : 1.5);
      gc.strokeOval(x * canvas.getWidth() - 5, y * canvas.getHeight() - 5, 10, 10);
    }
  }
}

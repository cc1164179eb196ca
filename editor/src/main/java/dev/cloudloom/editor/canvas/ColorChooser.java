package dev.cloudloom.editor.canvas;

import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.editor.ui.Widgets;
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

  private final Consumer<Color> listener;
  private final Canvas square = new Canvas(WIDTH, 120);
  private final Canvas hues = new Canvas(WIDTH, 14);
  private final Canvas alphas = new Canvas(WIDTH, 14);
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

  private void follow(Canvas canvas, BiConsumer<Double, Double> move) {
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
    fill(square, across(List.of(Color.WHITE, Color.hsb(hue, 1, 1))));
    fill(
        square,
        new LinearGradient(
            0,
            0,
            0,
            1,
            true,
            CycleMethod.NO_CYCLE,
            new Stop(0, Color.TRANSPARENT),
            new Stop(1, Color.BLACK)));
    mark(square, saturation, 1 - brightness);
    fill(
        hues,
        across(IntStream.rangeClosed(0, 6).mapToObj(i -> Color.hsb(i * 60.0, 1, 1)).toList()));
    mark(hues, hue / 360, 0.5);
    fill(alphas, across(List.of(Color.gray(0.3), Color.hsb(hue, saturation, brightness))));
    mark(alphas, alpha, 0.5);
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

  private static void fill(Canvas canvas, Paint paint) {
    canvas.getGraphicsContext2D().setFill(paint);
    canvas.getGraphicsContext2D().fillRect(0, 0, canvas.getWidth(), canvas.getHeight());
  }

  private static void mark(Canvas canvas, double x, double y) {
    GraphicsContext gc = canvas.getGraphicsContext2D();
    for (Color ring : List.of(Color.BLACK, Color.WHITE)) {
      gc.setStroke(ring);
      gc.setLineWidth(ring.equals(Color.BLACK) ? 3.5 : 1.5);
      gc.strokeOval(x * canvas.getWidth() - 5, y * canvas.getHeight() - 5, 10, 10);
    }
  }
}

package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.viewer.Backdrop;
import java.util.List;
import java.util.Map;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import org.kordamp.ikonli.feather.Feather;

/** Edits a palette's colours, columns and rows. */
final class PaletteControl extends Control {
  private final Host host;
  private final Sketch sketch;
  private final ColorWell well;

  private Palette shown;
  private int row;
  private int column;

  PaletteControl(Palette first, Host host) {
    this.host = host;
    shown = first;
    sketch = new Sketch(0, this::paint);
    sketch.getStyleClass().add("palette");
    well = new ColorWell(host, this::setColor);
    sketch.setOnMouseClicked(
        event -> {
          row =
              Math.clamp(
                  (int) (event.getY() / sketch.getHeight() * shown.rows().size()),
                  0,
                  shown.rows().size() - 1);
          column =
              Math.clamp(
                  (int) (event.getX() / sketch.getWidth() * shown.columns()),
                  0,
                  shown.columns() - 1);
          show(shown);
          if (event.getClickCount() == 2) {
            host.pick(sketch, shown.rows().get(row).get(column), this::setColor);
          }
        });
    var tools =
        new HBox(
            4,
            well,
            Look.button(Feather.PLUS, "Add a colour", () -> write(shown.withColumnTwice(column++))),
            Look.button(
                Feather.MINUS,
                "Remove this colour from every row",
                () -> write(shown.withoutColumn(column))),
            Look.menu(
                Feather.MORE_HORIZONTAL,
                "Rows and files",
                () ->
                    List.of(
                            Look.item("Add a row", () -> write(shown.withRowTwice(row++))),
                            Look.item("Remove this row", () -> write(shown.withoutRow(row))),
                            Look.item(
                                "Use a palette file…",
                                () ->
                                    FileControl.choose(
                                        sketch, new Content.File("palette", "", Map.of()), host)),
                            Look.item(
                                "Use an image…",
                                () ->
                                    FileControl.choose(
                                        sketch, new Content.File("texture", "", Map.of()), host)))
                        .subList(0, host.takesImages() ? 4 : 3)));
    tools.setAlignment(Pos.CENTER_LEFT);
    getChildren().addAll(sketch, tools);
  }

  private void write(Palette next) {
    host.write().accept(next);
    show(shown);
  }

  private void setColor(Constant color) {
    write(shown.with(row, column, color));
  }

  static double height(Palette palette) {
    return Math.min(160, 22 * palette.rows().size());
  }

  /** Fills a sketch with a palette's colours. */
  static void paint(GraphicsContext pen, Palette palette, Colors colors) {
    for (int y = 0; y < palette.rows().size(); y++) {
      for (int x = 0; x < palette.columns(); x++) {
        Rectangle2D cell = cell(pen, palette, y, x);
        Color color = Colors.paint(palette.rows().get(y).get(x));
        for (Paint paint :
            color.isOpaque()
                ? List.<Paint>of(color)
                : List.of(Backdrop.CHECKERS.paint(colors.dark()), color)) {
          pen.setFill(paint);
          pen.fillRect(cell.getMinX(), cell.getMinY(), cell.getWidth(), cell.getHeight());
        }
      }
    }
    pen.setStroke(colors.edge());
    pen.setLineWidth(1);
    pen.strokeRect(0.5, 0.5, pen.getCanvas().getWidth() - 1, pen.getCanvas().getHeight() - 1);
  }

  private static Rectangle2D cell(GraphicsContext pen, Palette palette, int row, int column) {
    double width = pen.getCanvas().getWidth() / palette.columns();
    double height = pen.getCanvas().getHeight() / palette.rows().size();
    double x = Math.rint(column * width);
    double y = Math.rint(row * height);
    return new Rectangle2D(
        x, y, Math.rint((column + 1) * width) - x, Math.rint((row + 1) * height) - y);
  }

  private void paint(GraphicsContext pen) {
    paint(pen, shown, host.look().colors());
    Rectangle2D cell = cell(pen, shown, row, column);
    pen.setStroke(host.look().colors().accent());
    pen.setLineWidth(2);
    pen.strokeRect(
        cell.getMinX() + 1, cell.getMinY() + 1, cell.getWidth() - 2, cell.getHeight() - 2);
  }

  @Override
  void show(Content content) {
    shown = (Palette) content;
    row = Math.min(row, shown.rows().size() - 1);
    column = Math.min(column, shown.columns() - 1);
    well.show(shown.rows().get(row).get(column));
    sketch.setPrefHeight(height(shown));
    sketch.repaint();
  }
}

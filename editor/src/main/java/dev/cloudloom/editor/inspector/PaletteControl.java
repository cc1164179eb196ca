package dev.cloudloom.editor.inspector;

import dev.cloudloom.editor.ui.CanvasPane;
import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.editor.viewer.Backdrop;
import dev.cloudloom.graph.Constant;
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
final class PaletteControl extends FieldControl {
  private final FieldContext context;
  private final CanvasPane canvas;
  private final ColorWell well;

  private PaletteValue shown;
  private int row;
  private int column;

  PaletteControl(PaletteValue first, FieldContext context) {
    this.context = context;
    shown = first;
    canvas = wideCanvas(0, this::paint);
    canvas.getStyleClass().add("palette");
    well = new ColorWell(context, this::setColor);
    canvas.setOnMouseClicked(
        event -> {
          row =
              Math.clamp(
                  (int) (event.getY() / canvas.getHeight() * shown.rows().size()),
                  0,
                  shown.rows().size() - 1);
          column =
              Math.clamp(
                  (int) (event.getX() / canvas.getWidth() * shown.columns()),
                  0,
                  shown.columns() - 1);
          show(shown);
          if (event.getClickCount() == 2) {
            context.pickColor(canvas, shown.rows().get(row).get(column), this::setColor);
          }
        });
    var tools =
        new HBox(
            4,
            well,
            Widgets.button(
                Feather.PLUS, "Add a colour", () -> write(shown.withColumnTwice(column++))),
            Widgets.button(
                Feather.MINUS,
                "Remove this colour from every row",
                () -> write(shown.withoutColumn(column))),
            Widgets.menu(
                Feather.MORE_HORIZONTAL,
                "Rows and files",
                () ->
                    List.of(
                            Widgets.item("Add a row", () -> write(shown.withRowTwice(row++))),
                            Widgets.item("Remove this row", () -> write(shown.withoutRow(row))),
                            Widgets.item(
                                "Use a palette file…",
                                () ->
                                    FileControl.choose(
                                        canvas,
                                        new FieldValue.File("palette", "", Map.of()),
                                        context)),
                            Widgets.item(
                                "Use an image…",
                                () ->
                                    FileControl.choose(
                                        canvas,
                                        new FieldValue.File("texture", "", Map.of()),
                                        context)))
                        .subList(0, context.takesImages() ? 4 : 3)));
    tools.setAlignment(Pos.CENTER_LEFT);
    getChildren().addAll(canvas, tools);
  }

  private void write(PaletteValue next) {
    context.write(next);
    show(shown);
  }

  private void setColor(Constant color) {
    write(shown.with(row, column, color));
  }

  static double height(PaletteValue palette) {
    return Math.min(160, 22 * palette.rows().size());
  }

  /** Fills a canvas with a palette's colours. */
  static void paint(GraphicsContext gc, PaletteValue palette, ThemeColors colors) {
    for (int y = 0; y < palette.rows().size(); y++) {
      for (int x = 0; x < palette.columns(); x++) {
        Rectangle2D cell = cell(gc, palette, y, x);
        Color color = ThemeColors.paint(palette.rows().get(y).get(x));
        for (Paint paint :
            color.isOpaque()
                ? List.<Paint>of(color)
                : List.of(Backdrop.CHECKERS.paint(colors.dark()), color)) {
          gc.setFill(paint);
          gc.fillRect(cell.getMinX(), cell.getMinY(), cell.getWidth(), cell.getHeight());
        }
      }
    }
    gc.setStroke(colors.edge());
    gc.setLineWidth(1);
    gc.strokeRect(0.5, 0.5, gc.getCanvas().getWidth() - 1, gc.getCanvas().getHeight() - 1);
  }

  private static Rectangle2D cell(GraphicsContext gc, PaletteValue palette, int row, int column) {
    double width = gc.getCanvas().getWidth() / palette.columns();
    double height = gc.getCanvas().getHeight() / palette.rows().size();
    double x = Math.rint(column * width);
    double y = Math.rint(row * height);
    return new Rectangle2D(
        x, y, Math.rint((column + 1) * width) - x, Math.rint((row + 1) * height) - y);
  }

  private void paint(GraphicsContext gc) {
    paint(gc, shown, context.theme().colors());
    Rectangle2D cell = cell(gc, shown, row, column);
    gc.setStroke(context.theme().colors().accent());
    gc.setLineWidth(2);
    gc.strokeRect(
        cell.getMinX() + 1, cell.getMinY() + 1, cell.getWidth() - 2, cell.getHeight() - 2);
  }

  @Override
  void show(FieldValue content) {
    shown = (PaletteValue) content;
    row = Math.min(row, shown.rows().size() - 1);
    column = Math.min(column, shown.columns() - 1);
    well.show(shown.rows().get(row).get(column));
    canvas.setPrefHeight(height(shown));
    canvas.repaint();
  }
}

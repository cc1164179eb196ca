package dev.cloudloom.editor.paint;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.handles.CameraProjection;
import dev.cloudloom.editor.handles.HandleLayer;
import dev.cloudloom.editor.handles.HandleModel;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.ui.CanvasFont;
import dev.cloudloom.editor.ui.CanvasPane;
import dev.cloudloom.editor.ui.CanvasPool;
import dev.cloudloom.editor.ui.FxImages;
import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.editor.viewer.DragTracker;
import dev.cloudloom.editor.viewer.PicturePlacement;
import dev.cloudloom.editor.viewer.PointerDrag;
import dev.cloudloom.editor.viewer.PreviewPane;
import dev.cloudloom.graph.edit.SkyEdits;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Point3D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The weather map from above, beside the preview, with the camera's view and the hero clouds. */
public final class MapPane extends BorderPane {
  private static final CanvasPool CANVASES = new CanvasPool();
  private static final double MARGIN = 6;
  private static final int GRID_CELLS = 8;
  private static final Color UNPAINTED = Color.web("#222833");
  private static final Color GOLD = Color.web("#ffd257");

  private final ViewSettings view;
  private final WeatherMap map;
  private final HandleLayer handles;
  private final CanvasPane canvas = new CanvasPane(CANVASES, this::paint);
  private final BrushBar brushes = new BrushBar(canvas::repaint);
  private final BooleanProperty open = new SimpleBooleanProperty();
  private @Nullable Point2D pointer;
  private final ShownMap shown = new ShownMap();
  private @Nullable WritableImage image;
  private List<Object> imageOf = List.of();

  /** Adds its button to the preview, for graphs that have a place for a map. */
  public MapPane(Document document, ViewSettings view, HandleModel model, PreviewPane preview) {
    this.view = view;
    map = new WeatherMap(document);
    // The map's own handles would move it from under the pointer.
    handles =
        new HandleLayer(
            model,
            () ->
                map.projection().stream()
                    .flatMap(
                        projection ->
                            model.seenThrough(projection, MapProjection.SIDE / 8.0).stream())
                    .filter(gizmo -> gizmo.node().input(SkyEdits.MAP).isEmpty())
                    .toList());
    canvas.getStyleClass().add("weather-map");

    setCenter(canvas);
    setBottom(brushes);
    canvas.addEventFilter(MouseEvent.ANY, this::track);
    DragTracker.install(canvas, this::press);

    ToggleButton button =
        Widgets.toggle(
            Feather.MAP, "Paint the weather", "Paint cover, type and height on a map", open);
    preview.addSkyTool(button);
    open.subscribe((_, shown) -> preview.showBeside(this, shown));
    button.setOnAction(_ -> open.set(button.isSelected() && map.open()));
    model.onChange(
        () -> {
          button.setVisible(map.isPossible());
          canvas.repaint();
        });
  }

  public ObservableValue<Boolean> isOpen() {
    return open;
  }

  private PicturePlacement placement() {
    double side = Math.max(1, Math.min(canvas.getWidth(), canvas.getHeight()) - 2 * MARGIN);
    var square =
        new Rectangle2D(
            (canvas.getWidth() - side) / 2, (canvas.getHeight() - side) / 2, side, side);
    return new PicturePlacement(square, square, side / MapProjection.SIDE);
  }

  private void track(MouseEvent event) {
    var at = new Point2D(event.getX(), event.getY());
    Optional<Cursor> overGrip = handles.cursorAt(at, placement());
    canvas.setCursor(overGrip.orElse(Cursor.CROSSHAIR));
    pointer = canvas.isHover() && overGrip.isEmpty() ? at : null;
    canvas.repaint();
  }

  private Optional<PointerDrag> press(Point2D at) {
    PicturePlacement picture = placement();
    return handles
        .press(at, picture)
        .or(
            () -> {
              Optional<PointerDrag> stroke =
                  map.stroke(brushes.brush())
                      .map(
                          drag ->
                              drag.after(
                                  point ->
                                      picture.toPicture(point).multiply(1.0 / MapProjection.SIDE)));
              stroke.ifPresent(drag -> drag.moveTo(at, false));
              return stroke;
            });
  }

  private void paint(GraphicsContext gc) {
    PicturePlacement picture = placement();
    Rectangle2D box = picture.bounds();
    gc.setFill(UNPAINTED);
    gc.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
    map.pixels()
        .ifPresent(
            pixels ->
                gc.drawImage(
                    imageOf(pixels),
                    box.getMinX(),
                    box.getMinY(),
                    box.getWidth(),
                    box.getHeight()));
    gc.setStroke(Color.gray(0.6, 0.25));
    for (int line = 0; line <= GRID_CELLS; line++) {
      double offset = box.getWidth() * line / GRID_CELLS;
      gc.strokeLine(box.getMinX() + offset, box.getMinY(), box.getMinX() + offset, box.getMaxY());
      gc.strokeLine(box.getMinX(), box.getMinY() + offset, box.getMaxX(), box.getMinY() + offset);
    }
    map.projection()
        .ifPresent(
            projection -> {
              CameraProjection.of(view)
                  .ifPresent(camera -> paintCamera(gc, camera, projection, picture));
              gc.setFill(Color.gray(0.75));
              gc.setFont(CanvasFont.SMALL.font());
              gc.fillText(
                  String.format(
                      Locale.ROOT, "Squares of %,.0f m", projection.extent() / GRID_CELLS),
                  box.getMinX() + 5,
                  box.getMaxY() - 5);
            });
    handles.paintOver(gc, picture);
    if (pointer != null) {
      double radius = brushes.brush().radius() * box.getWidth();
      gc.setStroke(GOLD);
      gc.setLineWidth(1);
      gc.strokeOval(pointer.getX() - radius, pointer.getY() - radius, 2 * radius, 2 * radius);
    }
  }

  /** A dot, and the bearings of the picture's left and right edges. */
  private static void paintCamera(
      GraphicsContext gc,
      CameraProjection camera,
      MapProjection projection,
      PicturePlacement picture) {
    Point3D eye = camera.orbit().camera();
    Function<Point3D, Point2D> onMap =
        point -> picture.toViewport(projection.toPicture(point).orElseThrow());
    Point2D dot = onMap.apply(eye);
    gc.setStroke(ThemeColors.faded(GOLD, 0.7));
    for (int x : List.of(0, camera.width())) {
      Point2D far =
          onMap.apply(
              eye.add(
                  camera
                      .ray(new Point2D(x, camera.centre().getY()))
                      .multiply(projection.extent() * 0.6)));
      gc.strokeLine(dot.getX(), dot.getY(), far.getX(), far.getY());
    }
    gc.setFill(GOLD);
    gc.fillOval(dot.getX() - 4, dot.getY() - 4, 8, 8);
  }

  private Image imageOf(Texture pixels) {
    Brush brush = brushes.brush();
    List<Object> key = List.of(pixels, brush.mode());
    if (image == null || !key.equals(imageOf)) {
      image = FxImages.into(image, shown.of(pixels, brush));
      imageOf = key;
    }
    return image;
  }
}

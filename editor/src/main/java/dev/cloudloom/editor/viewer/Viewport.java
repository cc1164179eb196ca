package dev.cloudloom.editor.viewer;

import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.editor.look.Fonts;
import dev.cloudloom.editor.look.Images;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.preview.Drawn;
import dev.cloudloom.editor.preview.Framing;
import dev.cloudloom.editor.preview.Grid;
import dev.cloudloom.editor.preview.Seeds;
import dev.cloudloom.editor.preview.Subject;
import dev.cloudloom.editor.preview.Viewing;
import dev.cloudloom.render.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Cursor;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.effect.BlendMode;
import javafx.scene.image.WritableImage;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;
import javafx.scene.transform.Scale;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/**
 * Shows the latest pictures at the screen's own pixels, and takes the pointer's zooms and drags.
 */
final class Viewport extends Pane {
  /** How much of a wheel or a touchpad makes one step. */
  private static final double NOTCH = 20;

  private final Viewing viewing;
  private final Look look;
  private final Canvas canvas = new Canvas();
  private final Scale toScreen = new Scale();
  private final Sun sun;
  private final List<WritableImage> images = new ArrayList<>();
  final ObjectProperty<Framing> framing = new SimpleObjectProperty<>(Framing.NONE);
  final ObjectProperty<Backdrop> backdrop = new SimpleObjectProperty<>(Backdrop.CHECKERS);

  /** The pixel under the pointer. */
  final ObjectProperty<Optional<Framing.Spot>> pointed =
      new SimpleObjectProperty<>(Optional.empty());

  private @Nullable Drawn drawn;
  private Point2D last = Point2D.ZERO;
  private double scrolled;

  Viewport(Viewing viewing, Look look) {
    this.viewing = viewing;
    this.look = look;
    sun = new Sun(viewing, this);
    getStyleClass().add("viewport");
    setMinSize(0, 0);
    setPrefSize(0, 0);
    canvas.setManaged(false);
    canvas.getTransforms().add(toScreen);
    canvas.setCursor(Cursor.CROSSHAIR);
    getChildren().addAll(canvas, sun.handle, sun.dial);
    layoutBoundsProperty().subscribe((_, _) -> reframe());
    sceneProperty()
        .flatMap(Scene::windowProperty)
        .flatMap(Window::renderScaleXProperty)
        .subscribe((_, _) -> reframe());
    viewing.onChange(this::reframe);
    framing.subscribe((_, _) -> paint());
    backdrop.subscribe((_, _) -> paint());
    look.dark().subscribe((_, _) -> paint());
    canvas.setOnMousePressed(event -> last = at(event.getSceneX(), event.getSceneY()));
    canvas.setOnMouseDragged(this::drag);
    canvas.setOnMouseMoved(
        event -> pointed.set(framing.get().spot(at(event.getSceneX(), event.getSceneY()))));
    canvas.setOnMouseExited(_ -> pointed.set(Optional.empty()));
    canvas.setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2) {
            framing.set(framing.get().zoomed(framing.get().zoom() == 0 ? 1 : 0));
          }
        });
    canvas.setOnScroll(this::scroll);
  }

  /** The screen's pixels in one unit of JavaFX. */
  double density() {
    return getScene() == null || getScene().getWindow() == null
        ? 1
        : getScene().getWindow().getRenderScaleX();
  }

  /** A point of the scene, in the screen's pixels from this pane's corner. */
  Point2D at(double x, double y) {
    return sceneToLocal(x, y).multiply(density());
  }

  private void reframe() {
    Subject subject = viewing.subject();
    if (subject != null) {
      framing.set(
          framing
              .get()
              .of(
                  new Framing.Size((int) (getWidth() * density()), (int) (getHeight() * density())),
                  new Framing.Size(subject.width(), subject.height()),
                  Seeds.instances(subject, viewing.instances()).size(),
                  subject.program().kind() == Kind.CANVAS));
    }
    sun.update();
  }

  void show(Drawn next) {
    drawn = next;
    List<Picture> pictures = next.pass().pictures();
    List<WritableImage> spare = List.copyOf(images);
    images.clear();
    for (int i = 0; i < pictures.size(); i++) {
      images.add(Images.into(i < spare.size() ? spare.get(i) : null, pictures.get(i)));
    }
    paint();
  }

  private void paint() {
    // A canvas holds a whole number of pixels for each unit, whatever the screen's scale. It is
    // sized and scaled so that each of them lands on one of the screen's.
    double held =
        Math.ceil(
            Screen.getScreens().stream().mapToDouble(Screen::getOutputScaleX).max().orElse(1));
    canvas.setWidth(Math.ceil(getWidth() * density() / held));
    canvas.setHeight(Math.ceil(getHeight() * density() / held));
    toScreen.setX(held / density());
    toScreen.setY(held / density());
    GraphicsContext pen = canvas.getGraphicsContext2D();
    pen.setTransform(1, 0, 0, 1, 0, 0);
    pen.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
    pen.scale(density() / held, density() / held);
    sun.update();
    if (drawn == null) {
      return;
    }
    for (int i = 0; i < Math.min(images.size(), framing.get().instances()); i++) {
      paint(pen, drawn, i);
    }
  }

  private void paint(GraphicsContext pen, Drawn shown, int instance) {
    Rectangle2D cell = framing.get().cell(instance);
    Point2D origin = framing.get().origin(instance);
    Grid grid = shown.grid();
    double scale = framing.get().scale();
    double square = grid.step() * scale;
    double left = origin.getX() + grid.left() * scale;
    double top = origin.getY() + grid.top() * scale;
    pen.save();
    pen.scale(1 / density(), 1 / density());
    pen.setFill(backdrop.get().paint(look.dark().get()));
    pen.fillRect(cell.getMinX(), cell.getMinY(), cell.getWidth(), cell.getHeight());
    pen.beginPath();
    pen.rect(cell.getMinX(), cell.getMinY(), cell.getWidth(), cell.getHeight());
    pen.clip();
    pen.setImageSmoothing(
        scale != Math.rint(scale) || (!framing.get().crisp() && shown.pass().coarseness() > 1));
    pen.setGlobalBlendMode(
        switch (shown.shot().subject().blend()) {
          case MIX, OPAQUE -> BlendMode.SRC_OVER;
          case ADD -> BlendMode.ADD;
          case MULTIPLY -> BlendMode.MULTIPLY;
        });
    pen.drawImage(images.get(instance), left, top, grid.columns() * square, grid.rows() * square);
    pen.restore();
    String words = Seeds.words(shown.shot().instances().get(instance));
    if (!words.isEmpty()) {
      double x = cell.getMinX() / density() + 4;
      double y = cell.getMinY() / density() + 4;
      pen.setFill(Color.gray(0, 0.55));
      pen.fillRoundRect(x, y, Fonts.SMALL.width(words) + 10, 16, 8, 8);
      pen.setFill(Color.WHITE);
      pen.setFont(Fonts.SMALL.font());
      pen.fillText(words, x + 5, y + 12);
    }
  }

  private void drag(MouseEvent event) {
    Point2D now = at(event.getSceneX(), event.getSceneY());
    Point2D by = now.subtract(last);
    last = now;
    Subject subject = viewing.subject();
    if (subject == null || subject.program().kind() == Kind.CANVAS || event.isShortcutDown()) {
      framing.set(framing.get().panned(by));
      return;
    }
    Point2D step = by.multiply(2 / (subject.height() * framing.get().scale()));
    double dx = step.getX();
    double dy = step.getY();
    if (subject.program().kind() == Kind.SKY || event.isSecondaryButtonDown()) {
      viewing.move(orbit -> orbit.look(dx, dy));
    } else if (event.isMiddleButtonDown() || event.isShiftDown()) {
      viewing.move(orbit -> orbit.pan(dx, dy));
    } else {
      viewing.move(orbit -> orbit.orbit(dx, dy));
    }
  }

  private void scroll(ScrollEvent event) {
    Subject subject = viewing.subject();
    double notches = event.getDeltaY() / NOTCH;
    Point2D point = at(event.getSceneX(), event.getSceneY());
    if (subject == null || subject.program().kind() == Kind.CANVAS || event.isShortcutDown()) {
      scrolled += notches;
      if (Math.abs(scrolled) >= 1) {
        framing.set(framing.get().stepped(scrolled > 0, point));
        pointed.set(framing.get().spot(point));
        scrolled = 0;
      }
    } else if (subject.program().kind() == Kind.SKY) {
      viewing.move(orbit -> orbit.widen(Math.pow(0.96, notches)));
    } else {
      viewing.move(orbit -> orbit.fly(0.04 * notches));
    }
  }
}

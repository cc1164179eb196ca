package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Fonts;
import dev.cloudloom.grammar.syntax.Member;
import java.util.List;
import java.util.Set;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;

/** Draws one frame of a board: the grid, frames and loops, wires, then cards. */
final class Painter {
  /** From this zoom on, cards have their rows. */
  static final double DETAILED = 0.45;

  private static final double GRID = 40;

  private final GraphicsContext pen;
  private final GraphView view;
  private final Board board;
  private final Colors colors;
  private final Camera camera;
  private final double width;
  private final double height;
  private final double zoom;
  private final Box visible;
  private final Set<String> selected;

  Painter(GraphicsContext pen, GraphView view, Camera camera, double width, double height) {
    this.camera = camera;
    this.width = width;
    this.height = height;
    this.pen = pen;
    this.view = view;
    board = view.board();
    colors = view.colors();
    zoom = camera.zoom();
    visible = camera.view(width, height);
    selected = Set.copyOf(view.document().selection().nodes());
  }

  void paint() {
    background();
    pen.setTransform(zoom, 0, 0, zoom, camera.left(), camera.top());
    for (int i = 0; i < board.frames.size(); i++) {
      frame(i);
    }
    board.zones().stream().filter(visible::meets).forEach(this::zone);
    board.links.stream()
        .filter(link -> visible.meets(link.curve().bounds()) && !view.drag().hides(link))
        .forEach(this::link);
    Box reach = visible.grown(Geometry.WIDTH);
    List<Card> cards =
        board.cards.values().stream().filter(card -> reach.meets(card.box())).toList();
    var painter = new CardPainter(pen, view, camera);
    cards.stream()
        .filter(card -> visible.grown(10).meets(card.fullBox()))
        .forEach(card -> painter.paint(card, selected.contains(card.id())));
    cards.forEach(painter::remarks);
    view.drag().paint(pen);
  }

  void background() {
    pen.setTransform(1, 0, 0, 1, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.setFill(colors.canvas());
    pen.fillRect(0, 0, width, height);
    double step = GRID * zoom;
    while (step < 32) {
      step *= 4;
    }
    pen.setFill(colors.grid());
    for (double x = camera.left() % step; x < width; x += step) {
      pen.fillRect(Math.rint(x), 0, 1, height);
    }
    for (double y = camera.top() % step; y < height; y += step) {
      pen.fillRect(0, Math.rint(y), width, 1);
    }
  }

  private void frame(int index) {
    Box box = board.frames.get(index);
    if (!visible.meets(box.grown(20 / zoom))) {
      return;
    }
    Member.Layout.Frame frame = board.graph.frames().get(index);
    Color tint =
        frame.note()
            ? Color.hsb(48, 0.75, colors.dark() ? 0.9 : 0.95)
            : Color.hsb((215 + index * 67) % 360, 0.45, 0.75);
    boolean chosen = view.document().selection().frames().contains(index);
    panel(
        box,
        Colors.faded(tint, frame.note() ? 0.2 : 0.09),
        chosen ? colors.accent() : Colors.faded(tint, 0.45));
    if (zoom < DETAILED && !frame.note()) {
      write(
          pen,
          camera,
          Fonts.TITLE.fit(frame.title(), box.width() * zoom),
          Fonts.TITLE.font(),
          tint.interpolate(colors.text(), 0.55),
          box.corner().plus(0, -5 / zoom));
    } else if (!board.isSketch(zoom)) {
      Color ink = frame.note() ? colors.text() : tint.interpolate(colors.text(), 0.55);
      Fonts font = frame.note() ? Fonts.BODY : Fonts.HEADING;
      List<String> lines =
          font.wrap(
              frame.title(),
              box.width() - 28,
              frame.note() ? (int) Math.max(1, (box.height() - 16) / 17) : 1);
      for (int i = 0; i < lines.size(); i++) {
        write(pen, camera, lines.get(i), font.at(zoom), ink, box.corner().plus(14, 24 + i * 17));
      }
      pen.strokeLine(box.right() - 12, box.bottom() - 5, box.right() - 5, box.bottom() - 12);
    }
  }

  /**
   * Writes at a place of the layout, in a font that is already of the right size for the screen.
   * The software pipeline keeps glyphs only for text that it need not scale.
   */
  static void write(
      GraphicsContext pen, Camera camera, String text, Font font, Color color, Point baseline) {
    Point at = camera.toScreen(baseline);
    pen.setTransform(1, 0, 0, 1, 0, 0);
    pen.setFont(font);
    pen.setFill(color);
    pen.fillText(text, Math.rint(at.x()), Math.rint(at.y()));
    pen.setTransform(camera.zoom(), 0, 0, camera.zoom(), camera.left(), camera.top());
  }

  private void zone(Box box) {
    Color tint = Color.hsb(28, 0.75, 0.9);
    panel(box, Colors.faded(tint, 0.08), Colors.faded(tint, 0.5));
  }

  private void panel(Box box, Color fill, Color edge) {
    // Cut to the view, since a software pipeline fills a plain rectangle far faster than a shape.
    Box inner = box.grown(-0.5);
    double left = Math.max(inner.x(), visible.x());
    double top = Math.max(inner.y(), visible.y());
    pen.setFill(fill);
    pen.fillRect(
        left,
        top,
        Math.min(inner.right(), visible.right()) - left,
        Math.min(inner.bottom(), visible.bottom()) - top);
    pen.setFill(edge);
    double line = Math.max(1, 1 / zoom);
    pen.fillRect(box.x(), box.y(), box.width(), line);
    pen.fillRect(box.x(), box.bottom() - line, box.width(), line);
    pen.fillRect(box.x(), box.y(), line, box.height());
    pen.fillRect(box.right() - line, box.y(), line, box.height());
    pen.setStroke(edge);
    pen.setLineWidth(1.5);
  }

  private void link(Link link) {
    boolean lit =
        selected.contains(link.from().id())
            || selected.contains(link.to().id())
            || view.hover().equals(new Hit.OnWire(link));
    Color color =
        link.from().node.isMuted() ? colors.dim() : colors.of(view.type(link.wire().from()));
    Curve curve = link.curve();
    if (board.isSketch(zoom)) {
      pen.setStroke(color.interpolate(colors.canvas(), lit ? 0 : 0.45));
      pen.setLineWidth(1 / zoom);
      pen.strokeLine(curve.from().x(), curve.from().y(), curve.to().x(), curve.to().y());
    } else {
      wire(
          pen,
          curve,
          color.interpolate(colors.canvas(), lit ? 0 : 0.25),
          Math.max(lit ? 2.6 : 2, 1.2 / zoom),
          link.isField() ? colors.canvas() : null);
    }
  }

  /**
   * Strokes a wire.
   *
   * @param core the colour down the middle of a field's wire, which is a double line
   */
  static void wire(
      GraphicsContext pen, Curve curve, Color color, double width, @Nullable Color core) {
    pen.beginPath();
    curve.trace(pen);
    pen.setStroke(color);
    pen.setLineWidth(core == null ? width : width * 2.75);
    pen.stroke();
    if (core != null) {
      pen.setStroke(core);
      pen.setLineWidth(width);
      pen.stroke();
    }
  }
}

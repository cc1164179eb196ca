package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Fonts;
import dev.cloudloom.grammar.syntax.Member;
import java.util.List;
import java.util.Set;
import javafx.scene.paint.Color;

/** Draws part of a board: the grid, frames and loops, wires, then cards. */
final class Painter {
  /** From this zoom on, cards have their rows. */
  static final double DETAILED = 0.45;

  private static final double GRID = 40;

  private final Brush brush;
  private final GraphView view;
  private final Board board;
  private final Colors colors;
  private final double zoom;
  private final Box visible;
  private final Set<String> selected;

  Painter(Brush brush, GraphView view, Box visible) {
    this.brush = brush;
    this.view = view;
    this.visible = visible;
    board = view.board();
    colors = view.colors();
    zoom = brush.camera().zoom();
    selected = Set.copyOf(view.document().selection().nodes());
  }

  void paint() {
    background();
    for (int i = 0; i < board.frames.size(); i++) {
      frame(i);
    }
    Color loop = Color.hsb(28, 0.75, 0.9);
    board
        .zones()
        .forEach(zone -> brush.panel(zone, Colors.faded(loop, 0.08), Colors.faded(loop, 0.5)));
    Box near = visible.grown(10 + 3 / zoom);
    board.links.stream()
        .filter(link -> near.meets(link.curve().bounds()) && !view.drag().hides(link))
        .forEach(this::link);
    Box reach = visible.grown(Geometry.WIDTH / Math.min(1, 2 * zoom));
    List<Card> cards =
        board.cards.values().stream().filter(card -> reach.meets(card.fullBox())).toList();
    var painter = new CardPainter(brush, view);
    cards.stream()
        .filter(card -> near.meets(card.fullBox()))
        .forEach(card -> painter.paint(card, selected.contains(card.id())));
    cards.forEach(painter::remarks);
    view.drag().paint(brush);
    if (board.cards.size() == 1 && !view.overlay().isOpen()) {
      welcome(board.cards.firstEntry().getValue().box());
    }
  }

  /** What to do with a graph that has only its output. */
  private void welcome(Box output) {
    var centre = new Point(output.x() - 330, output.y() + 60);
    brush.centred("Press Space to add a node", Fonts.HEADING, colors.dim(), centre);
    brush.centred(
        "Try a noise, then drag from its dot to the output's color",
        Fonts.BODY,
        colors.dim(),
        centre.plus(0, 26));
  }

  void background() {
    brush.fill(visible, colors.canvas(), 0);
    double step = GRID;
    while (step * zoom < 32) {
      step *= 4;
    }
    Box all = brush.camera().toScreen(visible);
    for (double line = Math.ceil(visible.x() / step); line * step < visible.right(); line++) {
      rule(new Box(Math.rint(line * step * zoom), all.y(), 1, all.height()));
    }
    for (double line = Math.ceil(visible.y() / step); line * step < visible.bottom(); line++) {
      rule(new Box(all.x(), Math.rint(line * step * zoom), all.width(), 1));
    }
  }

  private void rule(Box pixels) {
    brush.marks().add(new Mark.Block(pixels, colors.grid()));
  }

  private void frame(int index) {
    Box box = board.frames.get(index);
    if (!visible.meets(box.grown(30 / zoom))) {
      return;
    }
    Member.Layout.Frame frame = board.graph.frames().get(index);
    Color tint =
        frame.note()
            ? Color.hsb(48, 0.75, colors.dark() ? 0.9 : 0.95)
            : Color.hsb((215 + index * 67) % 360, 0.45, 0.75);
    boolean chosen = view.document().selection().frames().contains(index);
    brush.panel(
        box,
        Colors.faded(tint, frame.note() ? 0.2 : 0.09),
        chosen ? colors.accent() : Colors.faded(tint, 0.45));
    Color ink = frame.note() ? colors.text() : tint.interpolate(colors.text(), 0.55);
    if (zoom < DETAILED && !frame.note()) {
      brush
          .pinned(box.corner(), 1)
          .text(Fonts.TITLE.fit(frame.title(), box.width() * zoom), Fonts.TITLE, ink, 0, -9);
    } else if (!board.isSketch(zoom)) {
      Fonts font = frame.note() ? Fonts.BODY : Fonts.HEADING;
      int lines = frame.note() ? (int) Math.max(1, (box.height() - 20) / Geometry.LINE) : 1;
      brush.lines(
          font.wrap(frame.title(), box.width() - 28, lines), font, ink, box.x() + 14, box.y() + 12);
      var corner = new Point(box.right() - 5, box.bottom() - 5);
      brush.stroke(
          new Curve(corner.plus(-7, 0), corner.plus(0, -7), 0), Colors.faded(tint, 0.45), 1.5);
    }
  }

  private void link(Link link) {
    boolean lit =
        selected.contains(link.from().id())
            || selected.contains(link.to().id())
            || (view.hover() instanceof Hit.OnWire(Link under) && under.equals(link));
    Color color =
        link.from().node.isMuted() ? colors.dim() : colors.of(view.type(link.wire().from()));
    Curve curve = link.curve();
    if (board.isSketch(zoom)) {
      brush.stroke(
          new Curve(curve.from(), curve.to(), 0),
          color.interpolate(colors.canvas(), lit ? 0 : 0.45),
          1 / zoom);
      return;
    }
    double width = Math.max(lit ? 2.6 : 2, 1.2 / zoom);
    brush.stroke(
        curve,
        color.interpolate(colors.canvas(), lit ? 0 : 0.25),
        link.isField() ? width * 2.75 : width);
    if (link.isField()) {
      brush.stroke(curve, colors.canvas(), width);
    }
  }
}

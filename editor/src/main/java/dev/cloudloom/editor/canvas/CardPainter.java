package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Fonts;
import dev.cloudloom.editor.look.Look;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import org.jspecify.annotations.Nullable;

/** Draws cards, with as much detail as the zoom leaves room for. */
final class CardPainter {
  private static final double ROUND = 12;

  /** From this zoom on, ports are more than specks. */
  private static final double PORTS = 0.28;

  /** In pixels of the screen. */
  private static final double DISTANT_HEADER = 14;

  private final Brush brush;
  private final RowPainter close;
  private final GraphView view;
  private final Colors colors;

  private final double zoom;
  private final Map<String, List<Analysis.Problem>> problems;

  CardPainter(Brush brush, GraphView view) {
    this.brush = brush;
    this.view = view;
    close = new RowPainter(brush, view);
    colors = view.colors();
    zoom = brush.camera().zoom();
    problems = view.problems();
  }

  void paint(Card card, boolean selected) {
    Color edge = problems.containsKey(card.id()) ? colors.error() : colors.edge();
    if (card.isDot()) {
      Point centre = card.box().centre();
      brush.disc(centre, selected ? 9.5 : 8, selected ? colors.accent() : colors.canvas());
      brush.disc(centre, 6, colors.of(view.type(new Pin(card.id(), ""))));
      return;
    }
    Color header = card.node.isMuted() ? colors.edge() : colors.header(card.node);
    if (view.board().isSketch(zoom)) {
      brush.fill(
          card.box(),
          selected
              ? colors.accent()
              : problems.containsKey(card.id())
                  ? edge
                  : colors.dark() ? header.brighter() : header.darker(),
          0);
      return;
    }
    Image thumbnail = Geometry.hasThumbnail(card.node) ? view.decor().thumbnail(card.id()) : null;
    card.pictured = thumbnail != null;
    Box box = card.box();
    shell(
        box,
        header,
        selected ? colors.accent() : edge,
        selected || problems.containsKey(card.id()) ? 2 : 1);
    if (zoom < Painter.DETAILED) {
      distant(card, thumbnail);
      if (zoom >= PORTS) {
        close.ports(card);
      }
      return;
    }
    if (thumbnail != null) {
      brush.image(
          thumbnail,
          new Box(
              box.x() + Geometry.PADDING,
              box.y() + card.thumbnailTop,
              box.width() - 2 * Geometry.PADDING,
              Geometry.THUMBNAIL));
      caption(view.decor().caption(card.id()), box.x(), box.y() + card.thumbnailTop);
    }
    (card.node.isMuted() ? new RowPainter(brush.faded(0.5), view) : close).rows(card);
    close.ports(card);
  }

  private double distantHeader(Box box) {
    return Math.min(box.height(), Math.max(Geometry.HEADER, DISTANT_HEADER / zoom));
  }

  /** From far away a card is its name, at a size that can be read, over as much picture as fits. */
  private void distant(Card card, @Nullable Image thumbnail) {
    Box box = card.box();
    double header = distantHeader(box);
    double height = box.height() - header;
    var body = new Box(box.x(), box.y() + header, box.width(), height);
    Decor.Caption caption = view.decor().caption(card.id());
    if (thumbnail != null && !caption.alone()) {
      brush.image(thumbnail, body);
    } else if (height * zoom >= 9) {
      distantValue(card, body, thumbnail == null ? "" : caption.text());
    }
    brush
        .pinned(box.corner().plus(0, header / 2), 1)
        .text(
            Fonts.DISTANT.fit(card.title(), box.width() * zoom - 5),
            Fonts.DISTANT,
            colors.text(),
            3,
            -0.5);
  }

  /** What a card without a picture comes to: a colour, a gradient or some numbers. */
  private void distantValue(Card card, Box body, String computed) {
    List<Cell> cells = card.node.takesWires() ? List.of() : card.face().cells();
    Optional<Paint> swatch =
        cells.stream().findFirst().flatMap(cell -> Swatches.of(cell.input().value()));
    if (swatch.isPresent()) {
      brush.fill(body, swatch.get(), 0);
      return;
    }
    String words =
        cells.isEmpty()
            ? computed
            : cells.stream().map(Cell::text).collect(Collectors.joining(", "));
    brush
        .pinned(body.centre(), 1)
        .centred(
            Fonts.DISTANT.fit(words, body.width() * zoom - 5),
            Fonts.DISTANT,
            colors.dim(),
            new Point(0, -0.5));
  }

  private void shell(Box box, Color header, Color edge, double pixels) {
    Box outer = brush.around(box, pixels * Math.max(1, zoom));
    if (zoom < Painter.DETAILED) {
      brush.fill(outer, edge, 0);
      brush.fill(box, colors.card(), 0);
      brush.fill(new Box(box.x(), box.y(), box.width(), distantHeader(box)), header, 0);
      return;
    }
    cap(outer, edge, edge, ROUND + outer.width() - box.width(), ROUND);
    cap(box, header, colors.card(), ROUND, Geometry.HEADER);
  }

  /** A rounded box in two colours. Only its ends are shapes, since rectangles are far cheaper. */
  private void cap(Box box, Color top, Color bottom, double round, double split) {
    brush.fill(new Box(box.x(), box.y(), box.width(), round), top, round);
    brush.fill(new Box(box.x(), box.bottom() - round, box.width(), round), bottom, round);
    brush.fill(new Box(box.x(), box.y() + round / 2, box.width(), split - round / 2 + 1), top, 0);
    brush.fill(
        new Box(box.x(), box.y() + split, box.width(), box.height() - split - round / 2),
        bottom,
        0);
  }

  /** What stands outside a card, over its neighbours: a badge, and its first error. */
  void remarks(Card card) {
    if (view.board().isSketch(zoom)) {
      return;
    }
    Box box = card.box();
    if (view.decor().badge(card.id()) instanceof Decor.Badge(String words, Color color)) {
      // It is read best with the whole graph in view, so it does not shrink with its card.
      badge(
          brush.pinned(new Point(box.right(), box.y()), 0.9),
          words,
          color,
          -Fonts.SMALL.width(words) - 14,
          0);
    }
    Pin pin = view.decor().previewed();
    if (pin != null && pin.node().equals(card.id())) {
      badge(brush, "in preview", colors.accent(), box.x(), box.y());
    }
    List<Analysis.Problem> own = problems.get(card.id());
    if (own != null && zoom >= Painter.DETAILED) {
      List<String> lines =
          Fonts.SMALL.wrap(Look.sentence(own.getFirst().message()), Geometry.WIDTH - 16, 4);
      var banner =
          new Box(box.x(), box.bottom() + 6, Geometry.WIDTH, lines.size() * Geometry.LINE + 10);
      brush.fill(
          banner, colors.error().interpolate(colors.canvas(), colors.dark() ? 0.7 : 0.82), 8);
      brush.lines(lines, Fonts.SMALL, colors.text(), banner.x() + 8, banner.y() + 5);
    }
  }

  private void caption(Decor.Caption caption, double left, double top) {
    double room = Geometry.WIDTH - 4 * Geometry.PADDING;
    if (caption.alone()) {
      Fonts font = Fonts.HEADING.width(caption.text()) < room ? Fonts.HEADING : Fonts.SMALL;
      brush.centred(
          font.fit(caption.text(), room),
          font,
          colors.text(),
          new Point(left + Geometry.WIDTH / 2, top + Geometry.THUMBNAIL / 2));
    } else if (!caption.text().isEmpty()) {
      badge(
          brush,
          Fonts.SMALL.fit(caption.text(), room),
          Color.gray(0, 0.6),
          left + Geometry.PADDING + 4,
          top + Geometry.THUMBNAIL);
    }
  }

  private static void badge(Brush brush, String words, Color color, double left, double bottom) {
    brush.fill(new Box(left, bottom - 21, Fonts.SMALL.width(words) + 14, 17), color, 17);
    brush.text(
        words,
        Fonts.SMALL,
        color.grayscale().getRed() > 0.5 ? Color.gray(0.08) : Color.WHITE,
        left + 7,
        bottom - 12.5);
  }
}

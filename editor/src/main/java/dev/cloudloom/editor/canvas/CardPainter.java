package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Fonts;
import dev.cloudloom.editor.look.Look;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import org.jspecify.annotations.Nullable;

/** Draws cards, with as much detail as the zoom leaves room for. */
final class CardPainter {
  private static final double ROUND = 12;
  private static final double BASELINE = 4;

  /** In pixels of the screen. */
  private static final double DISTANT_HEADER = 14;

  private final GraphicsContext pen;
  private final GraphView view;
  private final Colors colors;
  private final Camera camera;
  private final double zoom;
  private final Map<String, List<Analysis.Problem>> problems;

  CardPainter(GraphicsContext pen, GraphView view, Camera camera) {
    this.camera = camera;
    this.pen = pen;
    this.view = view;
    colors = view.colors();
    zoom = camera.zoom();
    problems = view.problems();
  }

  void paint(Card card, boolean selected) {
    Color edge = problems.containsKey(card.id()) ? colors.error() : colors.edge();
    if (card.isDot()) {
      Point centre = card.box().centre();
      disc(centre, selected ? 9.5 : 8, selected ? colors.accent() : colors.canvas());
      disc(centre, 6, colors.of(view.type(new Pin(card.id(), ""))));
      return;
    }
    Color header = card.node.isMuted() ? colors.edge() : colors.header(card.node);
    if (zoom < Painter.TITLED) {
      Box box = card.box();
      pen.setFill(
          selected
              ? colors.accent()
              : problems.containsKey(card.id())
                  ? edge
                  : colors.dark() ? header.brighter() : header.darker());
      pen.fillRect(box.x(), box.y(), box.width(), box.height());
      return;
    }
    Image thumbnail = Geometry.hasThumbnail(card.node) ? view.decor().thumbnail(card.id()) : null;
    card.pictured = thumbnail != null;
    Box box = card.box();
    shell(
        box,
        header,
        selected ? colors.accent() : edge,
        selected || problems.containsKey(card.id()) ? Math.max(2, 1.5 / zoom) : 1);
    if (zoom < Painter.DETAILED) {
      distant(card, thumbnail);
      return;
    }
    if (thumbnail != null) {
      pen.drawImage(
          thumbnail,
          box.x() + Geometry.PADDING,
          box.y() + card.thumbnailTop,
          box.width() - 2 * Geometry.PADDING,
          Geometry.THUMBNAIL);
      caption(view.decor().caption(card.id()), box.x(), box.y() + card.thumbnailTop);
    }
    pen.setGlobalAlpha(card.node.isMuted() ? 0.5 : 1);
    rows(card);
    pen.setGlobalAlpha(1);
    ports(card);
  }

  private double distantHeader(Box box) {
    return Math.min(box.height(), Math.max(Geometry.HEADER, DISTANT_HEADER / zoom));
  }

  /** From far away a card is its name, at a size that can be read, over as much picture as fits. */
  private void distant(Card card, @Nullable Image thumbnail) {
    Box box = card.box();
    double header = distantHeader(box);
    double height = box.height() - header;
    if (thumbnail != null && height > 0) {
      double scale = Math.min(thumbnail.getWidth() / box.width(), thumbnail.getHeight() / height);
      pen.drawImage(
          thumbnail,
          (thumbnail.getWidth() - box.width() * scale) / 2,
          (thumbnail.getHeight() - height * scale) / 2,
          box.width() * scale,
          height * scale,
          box.x(),
          box.y() + header,
          box.width(),
          height);
    }
    Painter.write(
        pen,
        camera,
        Fonts.DISTANT.fit(card.title(), box.width() * zoom - 5),
        Fonts.DISTANT.font(),
        colors.text(),
        new Point(box.x() + 3 / zoom, box.y() + header / 2 + 3.5 / zoom));
  }

  private void shell(Box box, Color header, Color edge, double line) {
    Box outer = box.grown(line);
    if (zoom < Painter.DETAILED) {
      fill(outer, edge, 0);
      fill(box, colors.card(), 0);
      fill(new Box(box.x(), box.y(), box.width(), distantHeader(box)), header, 0);
      return;
    }
    cap(outer, edge, edge, ROUND + 2 * line, ROUND);
    cap(box, header, colors.card(), ROUND, Geometry.HEADER);
  }

  /** A rounded box in two colours. Only its ends are shapes, since rectangles are far cheaper. */
  private void cap(Box box, Color top, Color bottom, double round, double split) {
    fill(new Box(box.x(), box.y(), box.width(), round), top, round);
    fill(new Box(box.x(), box.bottom() - round, box.width(), round), bottom, round);
    fill(new Box(box.x(), box.y() + round / 2, box.width(), split - round / 2 + 1), top, 0);
    fill(
        new Box(box.x(), box.y() + split, box.width(), box.height() - split - round / 2),
        bottom,
        0);
  }

  private void rows(Card card) {
    GraphNode node = card.node;
    Card.Face face = card.face();
    double left = card.corner.x();
    double right = left + card.width;
    double middle = card.corner.y() + Geometry.HEADER / 2;
    text(face.title(), Fonts.TITLE, colors.text(), left + 11, middle + 0.5);
    text(
        face.subtitle(),
        Fonts.SMALL,
        colors.text().interpolate(colors.header(node), 0.35),
        right - 14 - Fonts.SMALL.width(face.subtitle()),
        middle + 0.5);
    if (!face.formula().isEmpty()) {
      Box box = card.formulaBox();
      fill(box, colors.field(), 6);
      lines(face.formula(), Fonts.CODE, colors.text(), box.x() + 3, box.y() + 3);
    }
    for (int i = 0; Geometry.listsOutputs(node) && i < node.outputs().size(); i++) {
      String name = Fonts.BODY.fit(node.outputs().get(i).name(), card.width - 30);
      text(
          name, Fonts.BODY, colors.text(), right - 13 - Fonts.BODY.width(name), card.output(i).y());
    }
    for (int i = 0; i < node.inputs().size(); i++) {
      Input input = node.inputs().get(i);
      Color color =
          isFaulty(card, input)
              ? colors.error()
              : input.written() == null ? colors.dim() : colors.text();
      text(face.labels().get(i), Fonts.BODY, color, left + 12, card.input(i).y());
      text(
          input.suffix(),
          Fonts.CODE,
          colors.accent(),
          left + 14 + Fonts.BODY.width(face.labels().get(i)),
          card.input(i).y());
    }
    face.cells().forEach(cell -> cell(card, cell));
    lines(
        face.comment(),
        Fonts.SMALL,
        colors.dim(),
        left + 12,
        card.corner.y() + Geometry.commentTop(node) + 1);
  }

  private boolean isFaulty(Card card, Input input) {
    return problems.getOrDefault(card.id(), List.of()).stream()
        .anyMatch(problem -> problem.port().equals(input.name()));
  }

  private void cell(Card card, Cell cell) {
    Box box = card.box(cell);
    Constant constant = cell.constant();
    double y = box.centre().y();
    boolean hovered = view.hover() instanceof Hit.Value value && value.cell().equals(cell);
    Color ground = hovered ? colors.field().interpolate(colors.accent(), 0.14) : colors.field();
    Color ink = cell.input().written() == null ? colors.dim() : colors.text();
    if (constant == null) {
      Optional<Paint> swatch = Swatches.of(cell.input().value(), box);
      fill(box, swatch.orElse(ground), 6);
      text(swatch.isPresent() ? "" : cell.text(), Fonts.CODE, ink, box.x() + 5, y);
    } else if (cell.isColor()) {
      Color color = Cell.color(constant);
      fill(box, colors.edge(), 6);
      fill(box.grown(-1), color, 5);
      boolean light =
          colors.edge().interpolate(color, color.getOpacity()).grayscale().getRed() > 0.55;
      text(
          cell.text(),
          Fonts.SMALL,
          light ? Color.gray(0.15) : Color.WHITE,
          box.centre().x() - Fonts.SMALL.width(cell.text()) / 2,
          y);
    } else if (cell.isSwitch()) {
      boolean on = constant.numbers().get(cell.component()) != 0;
      var track = new Box(box.right() - 26, y - 7, 26, 14);
      fill(track, on ? colors.accent() : colors.edge(), 14);
      disc(new Point(on ? track.right() - 7 : track.x() + 7, y), 5, Color.WHITE);
    } else {
      fill(box, ground, 6);
      cell.range()
          .ifPresent(
              range -> {
                double share =
                    Math.clamp(
                        (constant.numbers().get(cell.component()) - range.low())
                            / (range.high() - range.low()),
                        0,
                        1);
                fill(
                    new Box(box.x(), box.y(), box.width() * share, box.height()),
                    ground.interpolate(
                        colors.accent(), cell.input().written() == null ? 0.14 : 0.32),
                    6);
              });
      text(
          cell.text(),
          Fonts.SMALL,
          ink,
          Math.rint(box.centre().x() - Fonts.SMALL.width(cell.text()) / 2),
          y);
    }
  }

  private void ports(Card card) {
    GraphNode node = card.node;
    for (int i = 0; node.takesWires() && i < node.inputs().size(); i++) {
      Input input = node.inputs().get(i);
      ValueType type =
          input.source() != null
                  && input.suffix().isEmpty()
                  && input.contract().accepts().size() != 1
              ? view.type(input.source())
              : input.contract().accepts().size() == 1
                  ? input.contract().accepts().getFirst()
                  : input.constant().map(Constant::type).orElse(null);
      boolean hovered = view.hover().equals(new Hit.In(card, input));
      port(
          card.input(i),
          isFaulty(card, input) ? colors.error() : colors.of(type),
          input.isField(),
          input.source() != null,
          hovered,
          view.drag().refuses(node.pin(input), false));
    }
    for (int i = 0; i < node.outputs().size(); i++) {
      Output output = node.outputs().get(i);
      boolean field = node.kind() == GraphNode.Kind.INPUT && node.inputs().getFirst().isField();
      port(
          card.output(i),
          colors.of(view.type(node.pin(output))),
          field,
          true,
          view.hover().equals(new Hit.Out(card, output)),
          view.drag().refuses(node.pin(output), true));
    }
  }

  /** A field's port is a diamond, and one without a wire is hollow. */
  private void port(
      Point at, Color color, boolean field, boolean solid, boolean hovered, boolean refused) {
    double radius = hovered ? 6.5 : 5;
    Color ink = refused ? color.interpolate(colors.card(), 0.8) : color;
    if (field) {
      diamond(at, radius + 2, ink);
      if (!solid) {
        diamond(at, radius - 0.8, colors.card());
      }
    } else {
      disc(at, radius, ink);
      if (!solid) {
        disc(at, radius - 2, colors.card());
      }
    }
  }

  /** What stands outside a card, over its neighbours: a badge, and its first error. */
  void remarks(Card card) {
    if (zoom < Painter.TITLED) {
      return;
    }
    Box box = card.box();
    if (view.decor().badge(card.id()) instanceof Decor.Badge(String words, Color color)) {
      // It is read best with the whole graph in view, so it does not shrink with its card.
      pen.save();
      pen.translate(box.right(), box.y());
      pen.scale(Math.max(1, 0.9 / zoom), Math.max(1, 0.9 / zoom));
      badge(words, color, -Fonts.SMALL.width(words) - 14, 0);
      pen.restore();
    }
    Pin pin = view.decor().previewed();
    if (pin != null && pin.node().equals(card.id())) {
      badge("in preview", colors.accent(), box.x(), box.y());
    }
    List<Analysis.Problem> own = problems.get(card.id());
    if (own != null && zoom >= Painter.DETAILED) {
      List<String> lines =
          Fonts.SMALL.wrap(Look.sentence(own.getFirst().message()), Geometry.WIDTH - 16, 4);
      var banner =
          new Box(box.x(), box.bottom() + 6, Geometry.WIDTH, lines.size() * Geometry.LINE + 10);
      fill(banner, colors.error().interpolate(colors.canvas(), colors.dark() ? 0.7 : 0.82), 8);
      lines(lines, Fonts.SMALL, colors.text(), banner.x() + 8, banner.y() + 5);
    }
  }

  private void caption(Decor.Caption caption, double left, double top) {
    double room = Geometry.WIDTH - 4 * Geometry.PADDING;
    if (caption.alone()) {
      Fonts font = Fonts.HEADING.width(caption.text()) < room ? Fonts.HEADING : Fonts.SMALL;
      String words = font.fit(caption.text(), room);
      text(
          words,
          font,
          colors.text(),
          left + (Geometry.WIDTH - font.width(words)) / 2,
          top + Geometry.THUMBNAIL / 2);
    } else if (!caption.text().isEmpty() && zoom >= Painter.DETAILED) {
      badge(
          Fonts.SMALL.fit(caption.text(), room),
          Color.gray(0, 0.6),
          left + Geometry.PADDING + 4,
          top + Geometry.THUMBNAIL);
    }
  }

  private void badge(String words, Color color, double left, double bottom) {
    fill(new Box(left, bottom - 21, Fonts.SMALL.width(words) + 14, 17), color, 17);
    text(
        words,
        Fonts.SMALL,
        color.grayscale().getRed() > 0.5 ? Color.gray(0.08) : Color.WHITE,
        left + 7,
        bottom - 12.5);
  }

  private void lines(List<String> lines, Fonts font, Color color, double left, double top) {
    for (int i = 0; i < lines.size(); i++) {
      text(lines.get(i), font, color, left, top + (i + 0.5) * Geometry.LINE);
    }
  }

  private void text(String text, Fonts font, Color color, double left, double middle) {
    if (!text.isEmpty()) {
      Painter.write(pen, camera, text, font.at(zoom), color, new Point(left, middle + BASELINE));
    }
  }

  private void fill(Box box, Paint paint, double round) {
    pen.setFill(paint);
    if (round == 0) {
      pen.fillRect(box.x(), box.y(), box.width(), box.height());
    } else {
      pen.fillRoundRect(box.x(), box.y(), box.width(), box.height(), round, round);
    }
  }

  private void disc(Point centre, double radius, Color color) {
    pen.setFill(color);
    pen.fillOval(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
  }

  private void diamond(Point centre, double radius, Color color) {
    double x = centre.x();
    double y = centre.y();
    pen.setFill(color);
    pen.fillPolygon(
        new double[] {x - radius, x, x + radius, x},
        new double[] {y, y - radius, y, y + radius},
        4);
  }
}

package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.look.Colors;
import dev.cloudloom.editor.look.Fonts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import org.jspecify.annotations.Nullable;

/** Draws what a card shows from close by: its title, its rows and its ports. */
final class RowPainter {
  private final Brush brush;
  private final GraphView view;
  private final Colors colors;
  private final Map<String, List<Analysis.Problem>> problems;

  RowPainter(Brush brush, GraphView view) {
    this.brush = brush;
    this.view = view;
    colors = view.colors();
    problems = view.problems();
  }

  void rows(Card card) {
    GraphNode node = card.node;
    Card.Face face = card.face();
    double left = card.corner.x();
    double right = left + card.width;
    double middle = card.corner.y() + Geometry.HEADER / 2;
    brush.text(face.title(), Fonts.TITLE, colors.text(), left + 11, middle + 0.5);
    brush.text(
        face.subtitle(),
        Fonts.SMALL,
        colors.text().interpolate(colors.header(node), 0.35),
        right - 14 - Fonts.SMALL.width(face.subtitle()),
        middle + 0.5);
    if (!face.formula().isEmpty()) {
      Box box = card.formulaBox();
      brush.fill(box, colors.field(), 6);
      brush.lines(face.formula(), Fonts.CODE, colors.text(), box.x() + 3, box.y() + 3);
    }
    for (int i = 0; Geometry.listsOutputs(node) && i < node.outputs().size(); i++) {
      String name = Fonts.BODY.fit(node.outputs().get(i).name(), card.width - 30);
      brush.text(
          name, Fonts.BODY, colors.text(), right - 13 - Fonts.BODY.width(name), card.output(i).y());
    }
    for (int i = 0; i < node.inputs().size(); i++) {
      Input input = node.inputs().get(i);
      Color color =
          isFaulty(card, input)
              ? colors.error()
              : input.written() == null ? colors.dim() : colors.text();
      brush.text(face.labels().get(i), Fonts.BODY, color, left + 12, card.input(i).y());
      brush.text(
          input.suffix(),
          Fonts.CODE,
          colors.accent(),
          left + 14 + Fonts.BODY.width(face.labels().get(i)),
          card.input(i).y());
    }
    face.cells().forEach(cell -> cell(card, cell));
    brush.lines(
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
      Optional<Paint> swatch = Swatches.of(cell.input().value());
      brush.fill(box, swatch.orElse(ground), 6);
      brush.text(swatch.isPresent() ? "" : cell.text(), Fonts.CODE, ink, box.x() + 5, y);
    } else if (cell.isColor()) {
      Color color = Colors.paint(constant);
      brush.fill(box, colors.edge(), 6);
      brush.fill(box.grown(-1), color, 5);
      boolean light =
          colors.edge().interpolate(color, color.getOpacity()).grayscale().getRed() > 0.55;
      brush.centred(cell.text(), Fonts.SMALL, light ? Color.gray(0.15) : Color.WHITE, box.centre());
    } else if (cell.isSwitch()) {
      boolean on = constant.numbers().get(cell.component()) != 0;
      var track = new Box(box.right() - 26, y - 7, 26, 14);
      brush.fill(track, on ? colors.accent() : colors.edge(), 14);
      brush.disc(new Point(on ? track.right() - 7 : track.x() + 7, y), 5, Color.WHITE);
    } else {
      brush.fill(box, ground, 6);
      cell.range()
          .ifPresent(
              range -> {
                double share =
                    Math.clamp(
                        (constant.numbers().get(cell.component()) - range.low())
                            / (range.high() - range.low()),
                        0,
                        1);
                brush.fill(
                    new Box(box.x(), box.y(), box.width() * share, box.height()),
                    ground.interpolate(
                        colors.accent(), cell.input().written() == null ? 0.14 : 0.32),
                    6);
              });
      brush.centred(cell.text(), Fonts.SMALL, ink, box.centre());
    }
  }

  void ports(Card card) {
    GraphNode node = card.node;
    for (int i = 0; node.takesWires() && i < node.inputs().size(); i++) {
      Input input = node.inputs().get(i);
      ValueType type = typeOf(input);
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

  /** The one type that an input takes, or else the type of what it has. */
  private @Nullable ValueType typeOf(Input input) {
    if (input.contract().accepts().size() == 1) {
      return input.contract().accepts().getFirst();
    } else if (input.source() == null) {
      return input.constant().map(Constant::type).orElse(null);
    }
    ValueType whole = view.type(input.source());
    return whole instanceof ValueType.Numeric vector && input.suffix().matches("\\.[xyzwrgba]{1,4}")
        ? ValueType.of(vector.scalar().times(input.suffix().length() - 1))
        : whole;
  }

  /** A field's port is a diamond, and one without a wire is hollow. */
  private void port(
      Point at, Color color, boolean field, boolean solid, boolean hovered, boolean refused) {
    double radius = hovered ? 6.5 : 5;
    Color ink = refused ? color.interpolate(colors.card(), 0.8) : color;
    if (field) {
      brush.diamond(at, radius + 2, ink);
      if (!solid) {
        brush.diamond(at, radius - 0.8, colors.card());
      }
    } else {
      brush.disc(at, radius, ink);
      if (!solid) {
        brush.disc(at, radius - 2, colors.card());
      }
    }
  }
}

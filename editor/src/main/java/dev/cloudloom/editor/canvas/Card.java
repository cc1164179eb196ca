package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.editor.look.Fonts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A node with its place and its measures. Its texts are fitted when they are first drawn. */
final class Card {
  final GraphNode node;
  final double width;
  final double thumbnailTop;
  private final double[] inputs;
  private final double[] outputs;
  private @Nullable Face face;

  /** Changed by a drag, ahead of the document. */
  Point corner;

  /** Whether it was last drawn with a thumbnail. */
  boolean pictured;

  /** What is written on it. A label belongs to the input of the same index. */
  record Face(
      String title,
      String subtitle,
      List<String> labels,
      List<Cell> cells,
      List<String> formula,
      List<String> comment) {}

  Card(GraphNode node, Point corner) {
    this.node = node;
    this.corner = corner;
    width = Geometry.width(node);
    thumbnailTop = isDot() ? Geometry.REROUTE : Geometry.thumbnailTop(node);
    inputs =
        IntStream.range(0, node.inputs().size())
            .mapToDouble(i -> Geometry.inputY(node, i))
            .toArray();
    outputs =
        IntStream.range(0, node.outputs().size())
            .mapToDouble(i -> Geometry.outputY(node, i))
            .toArray();
  }

  String id() {
    return node.id();
  }

  boolean isDot() {
    return node.kind() == GraphNode.Kind.REROUTE;
  }

  double height() {
    return thumbnailTop + (pictured ? Geometry.THUMBNAIL + Geometry.PADDING : 0);
  }

  Box box() {
    return new Box(corner.x(), corner.y(), width, height());
  }

  /** With its thumbnail, whether or not that has come yet. */
  Box fullBox() {
    return new Box(
        corner.x(),
        corner.y(),
        width,
        thumbnailTop + (Geometry.hasThumbnail(node) ? Geometry.THUMBNAIL + Geometry.PADDING : 0));
  }

  Box box(Cell cell) {
    return cell.box().moved(corner.x(), corner.y());
  }

  Box formulaBox() {
    return new Box(
        corner.x() + 8,
        corner.y() + Geometry.HEADER + Geometry.PADDING + 1,
        width - 16,
        face().formula.size() * Geometry.LINE + 6);
  }

  Point input(int index) {
    return corner.plus(isDot() ? width / 2 : 0, inputs[index]);
  }

  Point output(int index) {
    return corner.plus(isDot() ? width / 2 : width, outputs[index]);
  }

  /** An unknown output is drawn at the first. */
  int outputIndex(String port) {
    return Math.max(0, node.outputs().stream().map(Output::name).toList().indexOf(port));
  }

  int inputIndex(String port) {
    return node.inputs().stream().map(Input::name).toList().indexOf(port);
  }

  String title() {
    return switch (node.kind()) {
      case OUTPUT -> "Output";
      case LOOP_START -> "Repeat";
      case FORMULA ->
          node.isNested() ? node.id().substring(node.parent().length() + 1) : node.name();
      default -> node.name().isEmpty() ? node.title() : node.name();
    };
  }

  Face face() {
    if (face == null) {
      face = measure();
    }
    return face;
  }

  private Face measure() {
    List<String> labels = new ArrayList<>();
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < inputs.length; i++) {
      Input input = node.inputs().get(i);
      String label = node.takesWires() ? input.label() : "";
      boolean shown =
          input.source() == null
              && (input.value() != null
                  || (node.kind() != GraphNode.Kind.LOOP_END
                      && node.kind() != GraphNode.Kind.OUTPUT));
      List<Cell> own = shown ? Cell.of(input, label, inputs[i]) : List.of();
      labels.add(Fonts.BODY.fit(label, own.isEmpty() ? width - 60 : own.getFirst().box().x() - 14));
      cells.addAll(own);
    }
    String title = Fonts.TITLE.fit(title(), width - 28);
    String kind =
        switch (node.kind()) {
          case OUTPUT, LOOP_START -> "";
          case LOOP_END -> "next turn";
          default -> title().replaceFirst("_\\d+$", "").equals(node.title()) ? "" : node.title();
        };
    double room = width - 36 - Fonts.TITLE.width(title);
    return new Face(
        title,
        room < 28 ? "" : Fonts.SMALL.fit(node.isMuted() ? "muted" : kind, room),
        labels,
        cells,
        Fonts.CODE.wrap(Geometry.formula(node), width - 20, Geometry.formulaLines(node)),
        Fonts.SMALL.wrap(node.origin().comment(), width - 22, Geometry.commentLines(node)));
  }
}

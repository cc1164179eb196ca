package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.edit.Annotating;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.compiler.graph.edit.Wiring;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.look.Colors;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Moves the selection. A lone node with no wires that is dropped on a wire is spliced into it. */
final class MoveDrag implements Drag {
  private static final double SNAP = 10;

  private final GraphView view;
  private final Board board;
  private final Point start;
  private final Selection pressed;
  private final Map<String, Point> corners = new HashMap<>();
  private final Map<Integer, Box> frames = new HashMap<>();
  private @Nullable Link splice;

  /**
   * @param pressed the node or frame under the mouse
   */
  MoveDrag(GraphView view, MouseEvent press, Selection pressed) {
    this.view = view;
    this.pressed = pressed;
    Document document = view.document();
    Selection before = document.selection();
    boolean chosen = !before.without(pressed).equals(before);
    if (press.isShiftDown() || press.isShortcutDown()) {
      document.select(chosen ? before.without(pressed) : before.with(pressed));
    } else if (!chosen) {
      document.select(pressed);
    }
    board = view.board();
    start = view.world(press);
    Selection moving = board.withContents(document.selection());
    moving.nodes().forEach(id -> corners.put(id, board.card(id).corner));
    moving.frames().forEach(index -> frames.put(index, board.frames.get(index)));
  }

  @Override
  public void move(MouseEvent event) {
    Point at = view.world(event);
    double step = view.camera().zoom() > 1 ? 1 : SNAP;
    double right = Math.rint((at.x() - start.x()) / step) * step;
    double down = Math.rint((at.y() - start.y()) / step) * step;
    corners.forEach((id, corner) -> board.card(id).corner = corner.plus(right, down));
    frames.forEach((index, box) -> board.frames.set(index, box.moved(right, down)));
    splice =
        corners.size() == 1 && frames.isEmpty()
            ? spliceFor(board.card(corners.keySet().iterator().next()), at)
            : null;
  }

  private @Nullable Link spliceFor(Card card, Point mouse) {
    GraphNode node = card.node;
    if (!node.takesWires()
        || node.outputs().isEmpty()
        || !board.graph.wiresFrom(node.id()).isEmpty()
        || !board.graph.sources(node.id()).isEmpty()) {
      return null;
    }
    Predicate<Link> fits =
        link ->
            Wiring.inputFor(node.inputs(), Optional.ofNullable(view.type(link.wire().from())))
                .isPresent();
    return board
        .nearestLink(mouse, 24, fits)
        .or(() -> board.nearestLink(card.box().centre(), card.height() / 2, fits))
        .orElse(null);
  }

  @Override
  public void drop(MouseEvent event, boolean moved) {
    if (!moved) {
      if (!event.isShiftDown() && !event.isShortcutDown()) {
        view.document().select(pressed);
      }
      return;
    }
    Link link = splice;
    Map<String, Point> places =
        corners.keySet().stream().collect(Collectors.toMap(id -> id, id -> board.card(id).corner));
    Consumer<Draft> move =
        draft -> {
          places.forEach(draft::place);
          Annotating.reshape(
              draft,
              frames.keySet().stream()
                  .collect(Collectors.toMap(index -> index, board.frames::get)));
        };
    if (link == null
        || !view.document()
            .edit(
                "Insert node",
                move.andThen(
                    draft ->
                        Wiring.splice(draft, places.keySet().iterator().next(), link.wire())))) {
      view.document().edit("Move", move);
    }
    view.rebuild();
  }

  @Override
  public void paint(Brush brush) {
    if (splice != null) {
      brush.stroke(splice.curve(), Colors.faded(view.colors().accent(), 0.8), 5);
    }
  }
}

package dev.cloudloom.editor.canvas.action;

import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.search.NodeSearch;
import dev.cloudloom.editor.search.SearchItem;
import dev.cloudloom.editor.search.SearchItems;
import dev.cloudloom.editor.ui.Widgets;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.OutputPort;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.Wire;
import dev.cloudloom.graph.edit.Draft;
import dev.cloudloom.graph.edit.WireEdits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** Opens the search, and adds what is chosen, wired to wherever the search began. */
public record NodeAdder(GraphCanvas view) {
  private static final String LABEL = "Add node";

  public void anywhere(Point at) {
    open(at, "Add a node", _ -> 0, (item, draft) -> item.maker().add(draft, at));
  }

  /** A menu for each category, to browse where the search would need a word. */
  Stream<MenuItem> library(Point at) {
    Map<String, Menu> menus = new TreeMap<>();
    for (SearchItem item : SearchItems.in(view.document().graph())) {
      menus
          .computeIfAbsent(item.family(), family -> new Menu(Widgets.sentence(family)))
          .getItems()
          .add(Widgets.item(item.title(), () -> add(item, draft -> item.maker().add(draft, at))));
    }
    return menus.values().stream().map(MenuItem.class::cast);
  }

  private void add(SearchItem item, Consumer<Draft> edit) {
    if (view.document().edit(LABEL, edit) && item.title().equals(SearchItems.EXPRESSION)) {
      view.document().selection().latest().ifPresent(view.values()::openFormula);
    }
  }

  /** For a wire from an output. */
  public void after(Pin output, Point at) {
    Optional<ValueType> type = Optional.ofNullable(view.type(output));
    open(
        at,
        "Connect " + type.map(ValueType::described).orElse("this") + " to…",
        item -> item.fitOf(type),
        (item, draft) -> {
          Draft.Mark mark = draft.mark();
          String id = item.maker().add(draft, at);
          GraphNode node = draft.graph().node(id);
          Optional<InputPort> input = WireEdits.inputFor(node.inputs(), type);
          input.ifPresent(
              port -> {
                draft.place(
                    node.id(), at.plus(0, -NodeGeometry.inputY(node, node.inputs().indexOf(port))));
                WireEdits.connect(draft, mark.output(output), node.pin(port), "");
              });
        });
  }

  /** For a wire into an input. */
  public void before(Pin input, Point at) {
    List<ValueType> accepts = view.model().graph().input(input).contract().accepts();
    open(
        at,
        "Feed " + view.model().graph().input(input).label() + " from…",
        item -> item.fitInto(accepts),
        (item, draft) -> {
          Draft.Mark mark = draft.mark();
          String id =
              item.maker().add(draft, at.plus(-NodeGeometry.WIDTH, -NodeGeometry.HEADER / 2));
          GraphNode node = draft.graph().node(draft.graph().node(id).owner());
          OutputPort output =
              node.outputs().stream()
                  .filter(each -> SearchItem.fit(each.gives(), accepts) >= 0)
                  .findFirst()
                  .orElse(node.outputs().getFirst());
          WireEdits.connect(draft, node.pin(output), mark.input(input), "");
        });
  }

  /** For a node in the middle of a wire. */
  void into(Wire wire, Point at) {
    Optional<ValueType> type = Optional.ofNullable(view.type(wire.from()));
    List<ValueType> accepts = view.model().graph().input(wire.to()).contract().accepts();
    open(
        at,
        "Insert into this wire",
        item -> item.fitInto(accepts) < 0 ? -1 : item.fitOf(type),
        (item, draft) ->
            WireEdits.splice(
                draft,
                item.maker().add(draft, at.plus(-NodeGeometry.WIDTH / 2, -NodeGeometry.HEADER / 2)),
                wire));
  }

  private void open(
      Point at, String prompt, ToIntFunction<SearchItem> fit, BiConsumer<SearchItem, Draft> add) {
    Document document = view.document();
    if (!document.checkEditable()) {
      return;
    }
    view.overlay()
        .search(
            new NodeSearch(SearchItems.in(document.graph()), fit),
            prompt,
            at,
            chosen -> add(chosen, draft -> add.accept(chosen, draft)));
  }
}

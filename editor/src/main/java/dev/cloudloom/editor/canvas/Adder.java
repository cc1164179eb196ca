package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Geometry;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.Wire;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.compiler.graph.edit.Wiring;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.search.Offer;
import dev.cloudloom.editor.search.Offers;
import dev.cloudloom.editor.search.Search;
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
record Adder(GraphView view) {
  private static final String LABEL = "Add node";

  void anywhere(Point at) {
    open(at, "Add a node", _ -> 0, (offer, draft) -> offer.maker().add(draft, at));
  }

  /** A menu for each category, to browse where the search would need a word. */
  Stream<MenuItem> library(Point at) {
    Map<String, Menu> menus = new TreeMap<>();
    for (Offer offer : Offers.in(view.document().graph())) {
      menus
          .computeIfAbsent(offer.family(), family -> new Menu(Look.sentence(family)))
          .getItems()
          .add(Look.item(offer.title(), () -> add(offer, draft -> offer.maker().add(draft, at))));
    }
    return menus.values().stream().map(MenuItem.class::cast);
  }

  private void add(Offer offer, Consumer<Draft> edit) {
    if (view.document().edit(LABEL, edit) && offer.title().equals(Offers.EXPRESSION)) {
      view.document().selection().latest().ifPresent(view.values()::openFormula);
    }
  }

  /** For a wire from an output. */
  void after(Pin output, Point at) {
    Optional<ValueType> type = Optional.ofNullable(view.type(output));
    open(
        at,
        "Connect " + type.map(ValueType::described).orElse("this") + " to…",
        offer -> offer.fitOf(type),
        (offer, draft) -> {
          Draft.Mark mark = draft.mark();
          String id = offer.maker().add(draft, at);
          GraphNode node = draft.graph().node(id);
          Optional<Input> input = Wiring.inputFor(node.inputs(), type);
          input.ifPresent(
              port -> {
                draft.place(
                    node.id(), at.plus(0, -Geometry.inputY(node, node.inputs().indexOf(port))));
                Wiring.connect(draft, mark.output(output), node.pin(port), "");
              });
        });
  }

  /** For a wire into an input. */
  void before(Pin input, Point at) {
    List<ValueType> accepts = view.board().graph.input(input).contract().accepts();
    open(
        at,
        "Feed " + view.board().graph.input(input).label() + " from…",
        offer -> offer.fitInto(accepts),
        (offer, draft) -> {
          Draft.Mark mark = draft.mark();
          String id = offer.maker().add(draft, at.plus(-Geometry.WIDTH, -Geometry.HEADER / 2));
          GraphNode node = draft.graph().node(draft.graph().node(id).owner());
          Output output =
              node.outputs().stream()
                  .filter(each -> Offer.fit(each.gives(), accepts) >= 0)
                  .findFirst()
                  .orElse(node.outputs().getFirst());
          Wiring.connect(draft, node.pin(output), mark.input(input), "");
        });
  }

  /** For a node in the middle of a wire. */
  void into(Wire wire, Point at) {
    Optional<ValueType> type = Optional.ofNullable(view.type(wire.from()));
    List<ValueType> accepts = view.board().graph.input(wire.to()).contract().accepts();
    open(
        at,
        "Insert into this wire",
        offer -> offer.fitInto(accepts) < 0 ? -1 : offer.fitOf(type),
        (offer, draft) ->
            Wiring.splice(
                draft,
                offer.maker().add(draft, at.plus(-Geometry.WIDTH / 2, -Geometry.HEADER / 2)),
                wire));
  }

  private void open(
      Point at, String prompt, ToIntFunction<Offer> fit, BiConsumer<Offer, Draft> add) {
    Document document = view.document();
    if (!document.checkEditable()) {
      return;
    }
    view.overlay()
        .search(
            new Search(Offers.in(document.graph()), fit),
            prompt,
            at,
            chosen -> add(chosen, draft -> add.accept(chosen, draft)));
  }
}

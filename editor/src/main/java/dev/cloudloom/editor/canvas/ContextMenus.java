package dev.cloudloom.editor.canvas;

import static dev.cloudloom.editor.look.Look.item;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.GraphNode.Kind;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.Wire;
import dev.cloudloom.compiler.graph.edit.Declarations;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.compiler.graph.edit.Loops;
import dev.cloudloom.compiler.graph.edit.Ports;
import dev.cloudloom.compiler.graph.edit.Signatures;
import dev.cloudloom.compiler.graph.edit.Wiring;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Selection;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.search.Offers;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What a right click offers. */
final class ContextMenus {
  private final GraphView view;
  private final Document document;
  private final List<MenuItem> items = new ArrayList<>();

  ContextMenus(GraphView view) {
    this.view = view;
    document = view.document();
  }

  private MenuItem edit(String title, Consumer<Draft> edit) {
    return item(title, () -> document.edit(title, edit));
  }

  private void add(Command... commands) {
    for (Command command : commands) {
      MenuItem item = item(command.title(), () -> command.run(view));
      item.setAccelerator(command.keys());
      items.add(item);
    }
  }

  private void separate() {
    if (!items.isEmpty() && !(items.getLast() instanceof SeparatorMenuItem)) {
      items.add(new SeparatorMenuItem());
    }
  }

  private void submenu(String title, Stream<MenuItem> choices) {
    var menu = new Menu(title);
    choices.forEach(menu.getItems()::add);
    if (!menu.getItems().isEmpty()) {
      items.add(menu);
    }
  }

  List<MenuItem> on(Hit hit, Point at) {
    switch (hit) {
      case Hit.Nothing _ -> {
        add(Command.ADD);
        submenu("Add from the library", view.adder().library(at));
        add(Command.ADD_FRAME, Command.ADD_NOTE, Command.PASTE);
        separate();
        add(Command.TIDY, Command.FRAME_ALL);
      }
      case Hit.OnWire(Link link) -> {
        items.add(item("Insert node…", () -> view.adder().into(link.wire(), at)));
        items.add(edit("Add reroute", draft -> Wiring.reroute(draft, link.wire(), at)));
        wire(link.wire());
      }
      case Hit.OnFrame frame -> {
        document.select(new Selection(List.of(), List.of(frame.index())));
        add(Command.RENAME, Command.COPY, Command.GROUP, Command.DELETE);
      }
      case Hit.OnCard on -> {
        if (!document.selection().nodes().contains(on.card().id())) {
          document.select(Selection.of(List.of(on.card().id())));
        }
        hit.inputPin().ifPresent(pin -> input(on, pin));
        own(on.card().node);
        node(on.card().node);
      }
    }
    return items;
  }

  private void wire(Wire wire) {
    Input input = document.graph().input(wire.to());
    List<String> parts = Components.fitting(view.type(wire.from()), input.contract().accepts());
    submenu(
        "Use components",
        Stream.concat(Stream.of("").filter(_ -> !input.suffix().isEmpty()), parts.stream())
            .map(
                part ->
                    edit(
                        part.isEmpty() ? "Use all" : "Use " + part,
                        draft -> Wiring.connect(draft, wire.from(), wire.to(), part))));
    items.add(edit("Disconnect", draft -> Ports.reset(draft, List.of(wire.to()))));
  }

  private void input(Hit.OnCard hit, Pin pin) {
    GraphNode node = hit.card().node;
    Input input = document.graph().input(pin);
    if (!node.isDeclared()) {
      items.add(item(Command.PROMOTE.title(), () -> view.actions().promote(pin)));
      items.getLast().setAccelerator(Command.PROMOTE.keys());
    }
    if (input.source() != null) {
      wire(new Wire(input.source(), pin));
    } else {
      items.add(
          item(
              "Type an expression…",
              () ->
                  view.actions()
                      .ask(
                          node.id(),
                          "Change value",
                          input.value() == null ? "" : input.value().span().text(),
                          "uv * 2",
                          (draft, text) -> Ports.set(draft, pin, text))));
      if (input.written() != null && input.contract().fallback() != null) {
        items.add(edit("Reset to default", draft -> Ports.reset(draft, List.of(pin))));
      }
    }
    separate();
  }

  /** What only some kinds of node can do. */
  private void own(GraphNode node) {
    String id = node.id();
    if (node.isDeclared()) {
      Range range = node.inputs().getFirst().contract().range();
      items.add(
          item(
              "Range…",
              () ->
                  view.actions()
                      .ask(
                          id,
                          "Change range",
                          range == null ? "" : range.span().text(),
                          "0..1, or in 0..1 to enforce it",
                          (draft, text) -> Declarations.setRange(draft, id, text))));
    }
    if (node.kind() == Kind.PARAMETER) {
      submenu(
          "Set",
          Stream.of(Member.Parameter.Kind.values())
              .map(
                  kind ->
                      edit(
                          switch (kind) {
                            case MATERIAL -> "For each material";
                            case INSTANCE -> "For each sprite or mesh";
                            case GLOBAL -> "Once for the whole game";
                            case OPTION -> "When compiled";
                          },
                          draft -> Declarations.setKind(draft, id, kind))));
      submenu("Group", groups(id));
    } else if (node.kind() == Kind.INPUT) {
      submenu("Field of", fields(id, node.inputs().getFirst().contract().field()));
    } else if (node.kind() == Kind.LOOP_START || node.kind() == Kind.LOOP_END) {
      List<String> carried =
          document.graph().node(node.owner()).outputs().stream().map(Output::name).toList();
      submenu(
          "Carry another",
          types(
              type ->
                  view.actions()
                      .ask(
                          id,
                          "Carry a value",
                          "",
                          "Name",
                          (draft, name) -> Loops.carry(draft, id, name, type))));
      submenu(
          "Rename value",
          node.outputs().stream()
              .map(Output::name)
              .map(
                  old ->
                      item(
                          old,
                          () ->
                              view.actions()
                                  .ask(
                                      id,
                                      "Rename",
                                      old,
                                      "Name",
                                      (draft, name) -> Loops.rename(draft, id, old, name)))));
      submenu(
          "Stop carrying",
          carried.stream()
              .map(
                  name ->
                      item(
                          name,
                          () ->
                              document.edit(
                                  "Stop carrying", draft -> Loops.drop(draft, id, name)))));
    } else if (node.kind() == Kind.OUTPUT && !document.graph().definition().isGraph()) {
      submenu(
          "Add output",
          types(
              type ->
                  view.actions()
                      .ask(
                          id,
                          "Add output",
                          "",
                          "Name",
                          (draft, name) -> Signatures.addOutput(draft, name, type))));
    }
    separate();
  }

  private Stream<MenuItem> groups(String id) {
    return Stream.concat(
        Stream.concat(Declarations.groups(document.graph()).stream(), Stream.of(""))
            .map(
                title ->
                    item(
                        title.isEmpty() ? "None" : title,
                        () ->
                            document.edit(
                                "Change group", draft -> Declarations.setGroup(draft, id, title)))),
        Stream.of(
            item(
                "New group…",
                () ->
                    view.actions()
                        .ask(
                            id,
                            "Change group",
                            "",
                            "Title of the group",
                            (draft, title) -> Declarations.setGroup(draft, id, title.strip())))));
  }

  /** Each built-in is ticked on or off by itself. */
  private Stream<MenuItem> fields(String id, List<String> now) {
    List<String> all = List.of("uv", "point", "index", "time");
    return all.stream()
        .map(
            name ->
                Look.choice(
                    name,
                    now.contains(name),
                    () ->
                        document.edit(
                            "Change field",
                            draft ->
                                Declarations.setField(
                                    draft,
                                    id,
                                    all.stream()
                                        .filter(each -> now.contains(each) != each.equals(name))
                                        .toList()))));
  }

  private static Stream<MenuItem> types(Consumer<ValueType.Numeric> choose) {
    return Offers.NUMERIC.stream().map(type -> item(type.toString(), () -> choose.accept(type)));
  }

  private void node(GraphNode node) {
    if (node.kind() == Kind.OUTPUT) {
      add(Command.TIDY);
      return;
    }
    add(Command.PREVIEW, Command.RENAME, Command.COMMENT);
    if (node.kind() == Kind.CALL) {
      add(Command.MUTE, Command.ENTER);
    }
    separate();
    add(Command.GROUP, Command.ADD_FRAME);
    separate();
    add(Command.COPY, Command.DUPLICATE, Command.DELETE);
  }
}

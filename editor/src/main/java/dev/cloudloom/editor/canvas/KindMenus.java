package dev.cloudloom.editor.canvas;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Comments;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Output;
import dev.cloudloom.compiler.graph.edit.Declarations;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.compiler.graph.edit.Loops;
import dev.cloudloom.compiler.graph.edit.Retyping;
import dev.cloudloom.compiler.graph.edit.Signatures;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.search.Offers;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Range;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;

/** What a right click offers only on some kinds of node: declarations, loops and outputs. */
record KindMenus(GraphView view, GraphNode node) {
  private static final List<String> COORDINATES = List.of("uv", "point", "index", "time");

  List<MenuItem> items() {
    List<List<MenuItem>> parts =
        switch (node.kind()) {
          case PARAMETER ->
              List.of(
                  type(),
                  range(),
                  Look.submenu("Set", storages()),
                  Look.submenu("Group", groups()));
          case INPUT -> List.of(type(), range(), Look.submenu("Field of", fields()));
          case LOOP_START, LOOP_END -> loop();
          case OUTPUT -> graph().definition().isGraph() ? List.of() : outputs();
          case CALL, FORMULA, CONSTANT, BUILTIN, REROUTE -> List.of();
        };
    return parts.stream().flatMap(List::stream).toList();
  }

  private GraphModel graph() {
    return view.document().graph();
  }

  private Input.Contract contract() {
    return node.inputs().getFirst().contract();
  }

  private Runnable edit(String label, Consumer<Draft> edit) {
    return () -> view.document().edit(label, edit);
  }

  private Runnable ask(String label, String text, String prompt, BiConsumer<Draft, String> edit) {
    return () -> view.actions().ask(node.id(), label, text, prompt, edit);
  }

  private List<MenuItem> type() {
    return Look.submenu(
        "Type", types(contract(), (draft, type) -> Retyping.declared(draft, node.id(), type)));
  }

  /** No number could stand in for a texture or a gradient, so those keep their type. */
  private Stream<MenuItem> types(Input.Contract now, BiConsumer<Draft, String> retype) {
    List<String> accepted = now.accepts().stream().map(ValueType::toString).toList();
    List<String> variables = Retyping.variables(graph());
    return Stream.concat(Offers.NUMERIC.stream().map(ValueType::toString), variables.stream())
        .filter(_ -> now.accepts().stream().noneMatch(ValueType.Resource.class::isInstance))
        .map(
            type ->
                Look.choice(
                    variables.contains(type) ? type + ", of any width" : type,
                    accepted.equals(List.of(type))
                        || (accepted.size() > 1 && variables.equals(List.of(type))),
                    edit("Change type", draft -> retype.accept(draft, type))));
  }

  private List<MenuItem> range() {
    Range range = contract().range();
    return List.of(
        Look.item(
            "Range…",
            ask(
                "Change range",
                range == null ? "" : Comments.oneLine(range.span().text()),
                "0..1, or in 0..1 to enforce it",
                (draft, text) -> Declarations.setRange(draft, node.id(), text))));
  }

  private Stream<MenuItem> storages() {
    return Stream.of(Member.Parameter.Kind.values())
        .map(
            kind ->
                Look.choice(
                    switch (kind) {
                      case MATERIAL -> "For each material";
                      case INSTANCE -> "For each sprite or mesh";
                      case GLOBAL -> "Once for the whole game";
                      case OPTION -> "When compiled";
                    },
                    ((Member.Parameter) node.member()).kind() == kind,
                    edit(
                        "Change parameter",
                        draft -> Declarations.setKind(draft, node.id(), kind))));
  }

  private Stream<MenuItem> groups() {
    BiConsumer<Draft, String> move =
        (draft, title) -> Declarations.setGroup(draft, node.id(), title);
    return Stream.concat(
        Stream.concat(Declarations.groups(graph()).stream(), Stream.of(""))
            .map(
                title ->
                    Look.item(
                        title.isEmpty() ? "None" : title,
                        edit("Change group", draft -> move.accept(draft, title)))),
        Stream.of(
            Look.item(
                "New group…",
                ask(
                    "Change group",
                    "",
                    "Title of the group",
                    (draft, title) -> move.accept(draft, title.strip())))));
  }

  /** Each built-in is ticked on or off by itself. */
  private Stream<MenuItem> fields() {
    List<String> now = contract().field();
    return COORDINATES.stream()
        .map(
            name -> {
              List<String> next =
                  COORDINATES.stream()
                      .filter(each -> now.contains(each) != each.equals(name))
                      .toList();
              return Look.choice(
                  name,
                  now.contains(name),
                  edit("Change field", draft -> Declarations.setField(draft, node.id(), next)));
            });
  }

  private List<List<MenuItem>> loop() {
    String id = node.id();
    return List.of(
        Look.submenu(
            "Carry another",
            Offers.NUMERIC.stream()
                .map(
                    type ->
                        Look.item(
                            type.toString(),
                            ask(
                                "Carry a value",
                                "",
                                "Name",
                                (draft, name) -> Loops.carry(draft, id, name, type))))),
        Look.submenu(
            "Rename value",
            node.outputs().stream()
                .map(Output::name)
                .map(
                    old ->
                        Look.item(
                            old,
                            ask(
                                "Rename",
                                old,
                                "Name",
                                (draft, name) -> Loops.rename(draft, id, old, name))))),
        Look.submenu(
            "Stop carrying",
            graph().node(node.owner()).outputs().stream()
                .map(Output::name)
                .map(
                    name ->
                        Look.item(
                            name, edit("Stop carrying", draft -> Loops.drop(draft, id, name))))));
  }

  private List<List<MenuItem>> outputs() {
    Stream<List<MenuItem>> types =
        node.inputs().stream()
            .map(
                output ->
                    Look.submenu(
                        "Type of " + output.name(),
                        types(
                            output.contract(),
                            (draft, type) -> Retyping.output(draft, output.name(), type))));
    Stream<MenuItem> added =
        Offers.NUMERIC.stream()
            .map(
                type ->
                    Look.item(
                        type.toString(),
                        ask(
                            "Add output",
                            "",
                            "Name",
                            (draft, name) -> Signatures.addOutput(draft, name, type))));
    return Stream.concat(types, Stream.of(Look.submenu("Add output", added))).toList();
  }
}

package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.KeyQueries;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.SyntaxQueries;
import dev.cloudloom.graph.edit.PortEdits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The values that an inspector lists, as the text has them now.
 *
 * @param played what its keys give each keyed parameter at the playhead, unless they are overridden
 */
record InspectorModel(Document document, Map<String, Literal> played) {
  /** Enough to read, and few enough to follow while it plays. */
  private static final MathContext PLAYED_DIGITS = new MathContext(4);

  /** Those of a view of the document. */
  static Map<String, Literal> played(Document document, ViewSettings view) {
    Map<String, Literal> played = view.values();
    played.keySet().retainAll(KeyQueries.keyedParameters(document.root()));
    played.keySet().removeAll(view.held().unkeyed());
    played.keySet().removeAll(document.presets().values().keySet());
    return played;
  }

  /**
   * @param key tells it from the others, and outlives edits
   * @param open whether it starts unfolded
   */
  record Section(
      String key, String title, String doc, boolean open, boolean editable, List<Field> fields) {}

  /**
   * @param write takes a text, or an empty one to go back to the default
   * @param own whether it is written here, over a default that it could go back to
   */
  record Field(
      String name,
      String doc,
      FieldValue content,
      boolean own,
      boolean takesImages,
      Consumer<String> write) {}

  /** More fields than this would be slow to show and hard to read, so they start folded. */
  private static final int MANY = 60;

  List<Section> sections() {
    List<Section> sections = new ArrayList<>();
    document
        .selection()
        .latest()
        .map(document.graph()::node)
        .map(this::selected)
        .ifPresent(sections::add);
    GraphModel root = document.root();
    if (!root.exists()) {
      return sections;
    }
    Map<String, List<Field>> groups = new LinkedHashMap<>();
    Map<String, Expression> listed = document.presets().values();
    for (Member member : root.members()) {
      for (Member.Parameter parameter : SyntaxQueries.parameters(List.of(member))) {
        String title =
            member instanceof Member.Group group
                ? group.title()
                : parameter.kind() == Member.Parameter.Kind.OPTION ? "Options" : "Parameters";
        groups.computeIfAbsent(title, _ -> new ArrayList<>()).add(parameter(parameter, listed));
      }
    }
    boolean open = groups.values().stream().mapToInt(List::size).sum() <= MANY;
    groups.forEach(
        (title, fields) ->
            sections.add(new Section("group " + title, title, "", open, true, fields)));
    root.kind().ifPresent(kind -> sections.add(blocks().scene(kind)));
    sections.add(blocks().state());
    return sections;
  }

  private Section selected(GraphNode node) {
    Catalogue.Entry entry = node.origin().declaration();
    String title =
        node.name().isEmpty() || node.name().equals(node.title())
            ? node.title()
            : node.name() + " · " + node.title();
    if (node.origin().member() instanceof Member.Parameter parameter) {
      return new Section(
          "node",
          title,
          parameter.doc(),
          true,
          true,
          List.of(parameter(parameter, document.presets().values())));
    }
    List<Field> fields = new ArrayList<>();
    if (node.kind() == GraphNode.Kind.FORMULA) {
      fields.add(
          new Field(
              "expression",
              "Its inputs' names stand for what is wired to them.",
              new FieldValue.Formula(NodeGeometry.formula(node)),
              false,
              false,
              text ->
                  document.edit(
                      "Change expression", draft -> PortEdits.setFormula(draft, node.id(), text))));
    }
    node.inputs().forEach(input -> fields.add(input(node, input)));
    return new Section(
        "node",
        title,
        entry == null ? node.origin().comment() : entry.syntax().doc(),
        true,
        !document.isReadOnly(),
        fields);
  }

  private Field input(GraphNode node, InputPort input) {
    Pin source = input.source();
    FieldValue content = FieldValue.of(input.value(), input.contract());
    if (source != null) {
      GraphNode from = document.graph().node(source.node());
      content =
          new FieldValue.Wired(
              (from.name().isEmpty() ? from.title() : from.reference(source.port()))
                  + input.suffix(),
              from.id());
    }
    boolean own = source == null && input.written() != null && input.contract().fallback() != null;
    return new Field(
        input.label(),
        input.contract().doc(),
        content,
        own,
        takesImages(input),
        text -> document.presets().setValue(node, input.name(), text));
  }

  private Field parameter(Member.Parameter parameter, Map<String, Expression> listed) {
    String name = parameter.name().text();
    GraphNode node = document.root().node(name);
    InputPort input = node.inputs().getFirst();

    FieldValue content =
        FieldValue.of(listed.getOrDefault(name, parameter.defaultValue()), input.contract());
    return new Field(
        KeyQueries.keyedParameters(document.root()).contains(name) ? "◆ " + name : name,
        parameter.doc(),
        asPlayed(name, asDeclared(content, input)),
        listed.containsKey(name),
        takesImages(input),
        text -> document.presets().setValue(node, input.name(), text));
  }

  private FieldValue asPlayed(String parameter, FieldValue written) {
    Literal now = played.get(parameter);
    if (now == null
        || !(written instanceof FieldValue.Numbers numbers)
        || numbers.constant().numbers().size() != now.type().components()) {
      return written;
    }
    boolean whole = numbers.constant().type().scalar() != Scalar.FLOAT;
    return numbers.with(
        new Constant(
            numbers.constant().type(),
            IntStream.range(0, now.type().components())
                .mapToDouble(now::number)
                .mapToObj(
                    number ->
                        whole || !Double.isFinite(number)
                            ? number
                            : new BigDecimal(number).round(PLAYED_DIGITS).doubleValue())
                .toList()));
  }

  /** A colour parameter is stored as sRGB however it is written, so a picker can stand for it. */
  private static FieldValue asDeclared(FieldValue content, InputPort input) {
    return content instanceof FieldValue.Numbers numbers && input.contract().isColor()
        ? numbers.with(numbers.constant().asColor().orElse(numbers.constant()))
        : content;
  }

  private static boolean takesImages(InputPort input) {
    return input.contract().accepts().contains(ValueType.Resource.TEXTURE2D);
  }

  private BlockSections blocks() {
    return new BlockSections(document);
  }
}

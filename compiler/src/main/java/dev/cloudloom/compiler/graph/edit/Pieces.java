package dev.cloudloom.compiler.graph.edit;

import dev.cloudloom.compiler.check.Fit;
import dev.cloudloom.compiler.graph.Definition;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.GraphNode.Kind;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Lines;
import dev.cloudloom.compiler.graph.Patch;
import dev.cloudloom.compiler.graph.Pin;
import dev.cloudloom.compiler.graph.Placement;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.Syntax;
import dev.cloudloom.compiler.graph.Types;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Copy and paste. A piece of a graph is a {@code .cloud} file, so it can go wherever text goes. */
public final class Pieces {
  private static final String HEADER = "cloudloom 1\n\n";

  private Pieces() {}

  /** Some nodes, with the parameters that they read and this file's nodes that they call. */
  public static String copy(Draft draft, Collection<String> ids) {
    Set<String> whole = Removing.whole(draft.graph(), ids);
    Draft.Mark mark = draft.mark();
    Hoisting.hoist(
        draft,
        whole.stream()
            .filter(
                id ->
                    draft.graph().node(id).isNested()
                        && !whole.contains(draft.graph().node(id).parent()))
            .toList());
    GraphModel graph = draft.graph();
    Set<String> chosen =
        GraphModel.reach(
            mark.now(whole),
            id ->
                graph.sources(id).stream()
                    .filter(
                        source ->
                            source.startsWith(id + ".")
                                || graph.node(source).kind() == Kind.PARAMETER)
                    .toList());
    List<String> lines = new ArrayList<>();
    List<Member> members = new ArrayList<>();
    Map<String, String> paths = new HashMap<>();
    for (GraphNode node : graph.nodes()) {
      if (chosen.contains(node.id()) && !chosen.contains(node.loop()) && node.hasMember()) {
        Member member = node.member();
        lines.add(Members.lifted(member, new Patch()));
        members.add(member);
        paths.put(node.id(), node.name());
      }
    }
    if (lines.isEmpty()) {
      throw new InputException("Select some nodes to copy");
    }
    lines.add(
        "\n"
            + LayoutLines.block(
                graph.nodes().stream()
                    .filter(node -> chosen.contains(node.id()) && node.kind() != Kind.INPUT)
                    .map(
                        node ->
                            LayoutLines.line(
                                Draft.renamed(node.id(), paths), draft.position(node.id())))
                    .collect(Collectors.joining("\n"))));
    List<String> callees =
        Signatures.calls(Syntax.values(members)).stream()
            .map(call -> call.callee().text())
            .toList();
    String definitions =
        Signatures.withHelpers(graph.file(), callees, _ -> true).stream()
            .map(node -> Lines.commented(node.span()).text() + "\n\n")
            .collect(Collectors.joining());
    return HEADER
        + definitions
        + "graph piece : canvas {"
        + Lines.indented("\n" + String.join("\n", lines), Lines.INDENT)
        + "\n}\n";
  }

  /**
   * Adds the nodes of a file, or of bare lines, under names that are free. A wire from a node that
   * was not copied is kept if this graph has a node of that name.
   *
   * @param corner of the box around them
   */
  public static void paste(Draft draft, String text, Point corner) {
    GraphModel read = read(draft.graph(), text);
    Draft piece = new Draft(read, Placement.of(read, Map.of()), Types.NONE);
    Hoisting.sourcesOf(piece, read.output().inputs().stream().map(read.output()::pin).toList());
    Patch patch = new Patch();
    addDefinitions(draft, piece, patch);
    Set<String> shared = freeNames(draft, piece);

    GraphModel graph = draft.graph();
    List<String> parameters = new ArrayList<>();
    List<String> bindings = new ArrayList<>();
    for (GraphNode node : piece.graph().nodes()) {
      if (node.loop().isEmpty() && !shared.contains(node.id()) && node.hasMember()) {
        Member member = node.member();
        if (!(member instanceof Member.Parameter parameter)) {
          bindings.add(Members.lifted(member, new Patch()));
        } else if (graph.definition().isGraph()) {
          parameters.add(Members.lifted(member, new Patch()));
        } else {
          bindings.add(
              node.name()
                  + " = "
                  + node.inputs()
                      .getFirst()
                      .constant()
                      .map(value -> value.text(true))
                      .orElse(parameter.defaultValue().span().text()));
        }
      }
    }
    if (!parameters.isEmpty()) {
      Members.addParameter(patch, graph, String.join("\n", parameters));
    }
    if (!bindings.isEmpty()) {
      Members.addBinding(patch, graph, "", String.join("\n", bindings));
    }
    draft.apply(patch);

    List<String> added =
        piece.graph().nodes().stream()
            .filter(node -> node.kind() != Kind.OUTPUT)
            .map(GraphNode::id)
            .filter(id -> !shared.contains(id) && draft.graph().has(id))
            .toList();
    double left = added.stream().mapToDouble(id -> piece.position(id).x()).min().orElse(0);
    double top = added.stream().mapToDouble(id -> piece.position(id).y()).min().orElse(0);
    added.forEach(
        id -> draft.place(id, piece.position(id).plus(corner.x() - left, corner.y() - top)));
    cutLooseWires(draft, added);
    draft.select(added.stream().filter(draft.graph()::has).toList());
  }

  /** Copies nodes within their graph. The copies read what the originals read. */
  public static void duplicate(Draft draft, Collection<String> ids, Point corner) {
    Draft.Mark mark = draft.mark();
    Hoisting.hoist(
        draft,
        draft.graph().nodes().stream()
            .filter(
                node -> !ids.contains(node.id()) && node.isNested() && ids.contains(node.parent()))
            .map(GraphNode::id)
            .toList());
    paste(draft, copy(draft, mark.now(ids)), corner);
  }

  /** Takes the text as it comes out of a chat: perhaps fenced, perhaps without its wrapping. */
  private static GraphModel read(GraphModel into, String pasted) {
    String text = pasted.replace("\r\n", "\n").replace('\u00a0', ' ');
    Matcher fenced = Pattern.compile("(?s)```[a-z]*\\n(.*?)```").matcher(text);
    String code = (fenced.find() ? fenced.group(1) : text).strip() + "\n";
    String empty = "\ngraph piece : canvas {}\n";
    for (String file :
        List.of(
            code,
            code + empty,
            HEADER + code,
            HEADER + code + empty,
            HEADER + "graph piece : canvas {\n" + code + "}\n")) {
      GraphModel piece = into.withText(file).view(Definition.GRAPH);
      if (piece.exists()
          && piece.syntaxErrors().isEmpty()
          && (piece.nodes().size() > 1 || !piece.file().nodes().isEmpty())) {
        return piece;
      }
    }
    throw new InputException("The clipboard holds no nodes");
  }

  /** A node that this file already has, word for word, is not added again. */
  private static void addDefinitions(Draft draft, Draft piece, Patch patch) {
    List<Node> own = draft.graph().file().nodes();
    Predicate<Node> known =
        node -> own.stream().anyMatch(other -> other.span().text().equals(node.span().text()));
    for (Node node : piece.graph().file().nodes()) {
      String name = node.name().text();
      if (!known.test(node) && own.stream().anyMatch(other -> other.name().text().equals(name))) {
        Signatures.renameNode(
            piece,
            name,
            Stream.iterate(2, n -> n + 1)
                .map(n -> name + "_" + n)
                .filter(
                    other ->
                        draft.graph().catalogue().named(other).isEmpty()
                            && piece.graph().catalogue().named(other).isEmpty())
                .findFirst()
                .orElseThrow());
      }
    }
    piece.graph().file().nodes().stream()
        .filter(known.negate())
        .forEach(
            node ->
                Members.addDefinition(patch, draft.graph(), Lines.commented(node.span()).text()));
  }

  /** Renames what would clash, and gives the parameters that the graph's own are to stand for. */
  private static Set<String> freeNames(Draft draft, Draft piece) {
    Set<String> taken = Naming.used(draft.graph());
    UnaryOperator<String> here = draft.names();
    Set<String> there = Naming.used(piece.graph());
    Set<String> shared = new HashSet<>();
    Map<String, String> renames = new HashMap<>();
    for (GraphNode node : piece.graph().nodes()) {
      if (!node.loop().isEmpty() || !node.hasMember() || !taken.contains(node.name())) {
        continue;
      }
      if (node.kind() == Kind.PARAMETER
          && !piece.graph().wiresFrom(node.id()).isEmpty()
          && draft.graph().has(node.id())
          && draft.graph().node(node.id()).kind() == Kind.PARAMETER) {
        shared.add(node.id());
      } else {
        renames.put(
            node.id(),
            Stream.generate(() -> here.apply(node.name()))
                .filter(name -> !there.contains(name))
                .findFirst()
                .orElseThrow());
      }
    }
    Naming.rename(piece, renames);
    return shared;
  }

  private static void cutLooseWires(Draft draft, List<String> ids) {
    Map<Pin, String> loose = new HashMap<>();
    for (String id : ids) {
      GraphNode node = draft.graph().node(id);
      for (Input input : node.inputs()) {
        if (node.kind() == Kind.CALL
            && input.source() == null
            && input.written() != null
            && Syntax.base(input.written()) instanceof Expression.Reference name
            && Fit.builtin(name.name().text()) == null) {
          loose.put(node.pin(input), Ports.RESET);
        }
      }
    }
    Ports.write(draft, loose);
  }
}

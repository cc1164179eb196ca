package dev.cloudloom.graph.edit;

import dev.cloudloom.compiler.check.TypeRules;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.SourceComments;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings other files' nodes into this one, so that every call goes on meaning what it meant. */
public final class DefinitionCopier {
  private DefinitionCopier() {}

  /** Copies a node into this file, where it hides the original and can be changed. */
  public static void node(Draft draft, Catalogue.Entry entry) {
    List<Node> nodes =
        CallSites.withHelpers(
            entry.view().file(), List.of(entry.name()), name -> name.startsWith("_"));
    List<Expression.Call> calls =
        nodes.stream().flatMap(node -> CallSites.in(node).stream()).toList();
    if (nodes.stream().anyMatch(Node::primitive)) {
      throw new InputException(
          "`" + entry.name() + "` is built into the compiler, and cannot be copied");
    } else if (calls.stream()
        .flatMap(call -> call.operands().stream())
        .anyMatch(Expression.StringLiteral.class::isInstance)) {
      throw new InputException(
          "`" + entry.name() + "` reads a file that lies beside it, which a copy would not find");
    }
    List<String> own =
        draft.graph().file().nodes().stream().map(node -> node.name().text()).toList();
    add(
        draft,
        entry.view(),
        nodes.stream().filter(node -> !own.contains(node.name().text())).toList());
    requireSame(calls, entry.view(), draft.graph().catalogue());
  }

  /**
   * Adds the imports and node definitions that pasted text needs. A definition that this file can
   * already call, with the same text, is not added. One whose name means another node here is
   * renamed.
   */
  static void definitions(Draft draft, Draft piece) {
    GraphModel before = draft.graph();
    boolean lacking =
        CallSites.names(CallSites.in(piece.graph().file())).stream()
            .anyMatch(
                name ->
                    TypeRules.named(name) == null
                        && before.catalogue().named(name).isEmpty()
                        && piece.graph().file().nodes().stream()
                            .noneMatch(node -> node.name().text().equals(name)));
    for (CloudFile.Import line : piece.graph().file().imports()) {
      if (lacking && !HeaderEdits.imports(draft.graph()).contains(line.path())) {
        HeaderEdits.addImport(draft, line.path());
      }
    }
    Catalogue.View here = draft.graph().catalogue();
    // Renaming changes the text of the nodes that call it, which may then clash too.
    for (String name = clash(here, piece.graph());
        name != null;
        name = clash(here, piece.graph())) {
      String stem = name + "_";
      SignatureEdits.renameNode(
          piece,
          name,
          Stream.iterate(2, n -> n + 1)
              .map(n -> stem + n)
              .filter(
                  other ->
                      here.named(other).isEmpty()
                          && piece.graph().catalogue().named(other).isEmpty())
              .findFirst()
              .orElseThrow());
    }
    add(
        draft,
        piece.graph().catalogue(),
        piece.graph().file().nodes().stream()
            .filter(node -> here.named(node.name().text()).isEmpty())
            .toList());
    requireSame(CallSites.in(before.file()), before.catalogue(), draft.graph().catalogue());
  }

  private static @Nullable String clash(Catalogue.View here, GraphModel piece) {
    return piece.file().nodes().stream()
        .map(node -> node.name().text())
        .filter(name -> differs(name, here, piece.catalogue()))
        .findFirst()
        .orElse(null);
  }

  private static void add(Draft draft, Catalogue.View from, List<Node> nodes) {
    List<String> texts =
        nodes.stream().map(node -> VersionEdits.admit(draft, from.entry(node))).toList();
    TextPatch patch = new TextPatch();
    texts.forEach(text -> MemberEdits.addDefinition(patch, draft.graph(), text));
    draft.apply(patch);
  }

  private static void requireSame(
      List<Expression.Call> calls, Catalogue.View before, Catalogue.View after) {
    for (String name : CallSites.names(calls)) {
      if (differs(name, before, after)) {
        throw new InputException(
            "`" + name + "` would no longer mean the same node; rename or import it first");
      }
    }
  }

  /** Whether a name means a node in one file, and another or none in a second. */
  private static boolean differs(String name, Catalogue.View first, Catalogue.View second) {
    return !first.named(name).isEmpty()
        && !words(first.named(name)).equals(words(second.named(name)));
  }

  /** In the current format version, since equal words may differ in meaning between versions. */
  private static List<String> words(List<Catalogue.Entry> overloads) {
    return overloads.stream()
        .map(
            entry ->
                entry.view().migration().upgrade(entry.syntax()).applyWithin(entry.syntax().span()))
        .map(SourceComments::oneLine)
        .toList();
  }
}

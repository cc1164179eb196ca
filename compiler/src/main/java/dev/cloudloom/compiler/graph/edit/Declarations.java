package dev.cloudloom.compiler.graph.edit;

import dev.cloudloom.compiler.graph.Comments;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Lines;
import dev.cloudloom.compiler.graph.Patch;
import dev.cloudloom.compiler.graph.Syntax;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.grammar.syntax.Range;
import java.util.List;
import java.util.Optional;

/** Changes how a parameter or an input is declared, apart from its name and its value. */
public final class Declarations {
  private Declarations() {}

  private static Member.Parameter parameter(GraphModel graph, String id) {
    return (Member.Parameter) graph.node(id).member();
  }

  static Node.Input input(GraphModel graph, String id) {
    return Signatures.own(graph).inputs().stream()
        .filter(each -> each.name().text().equals(graph.node(id).name()))
        .findFirst()
        .orElseThrow();
  }

  /** Changes the words before a parameter's name: {@code param}, {@code option} and so on. */
  public static void setKind(Draft draft, String id, Member.Parameter.Kind kind) {
    Member.Parameter parameter = parameter(draft.graph(), id);
    String words =
        switch (kind) {
          case MATERIAL -> "param ";
          case INSTANCE -> "instance param ";
          case GLOBAL -> "global param ";
          case OPTION -> "option ";
        };
    Patch patch = new Patch();
    patch.replace(parameter.span().start(), parameter.name().span().start(), words);
    draft.apply(patch);
  }

  /**
   * Sets the range of a parameter or an input from {@code 0..1} or {@code in 0..1}, or removes it.
   */
  public static void setRange(Draft draft, String id, String typed) {
    GraphNode node = draft.graph().node(id);
    Range range = node.inputs().getFirst().contract().range();
    String text = typed.strip();
    String words = text.isEmpty() || text.matches("(in|slider)\\s.*") ? text : "slider " + text;
    if (Comments.endsInOne(words)) {
      throw new InputException("A range cannot end in a comment");
    }
    Patch patch = new Patch();
    if (range == null) {
      patch.insert(node.origin().span().end(), words.isEmpty() ? "" : " " + words);
    } else {
      boolean spaced =
          words.isEmpty() && draft.graph().text().charAt(range.span().start() - 1) == ' ';
      patch.replace(range.span().start() - (spaced ? 1 : 0), range.span().end(), words);
    }
    draft.apply(patch);
  }

  /** The titles of a graph's groups of parameters. */
  public static List<String> groups(GraphModel graph) {
    return Syntax.only(Member.Group.class, graph.members()).stream()
        .map(Member.Group::title)
        .distinct()
        .toList();
  }

  /**
   * Moves a parameter into a group, or for no title, out of its own. A group left with nothing
   * goes.
   */
  public static void setGroup(Draft draft, String id, String title) {
    GraphModel graph = draft.graph();
    Member.Parameter parameter = parameter(graph, id);
    Member holder = Members.around(graph.members(), parameter.span());
    if (title.equals(holder instanceof Member.Group group ? group.title() : "")) {
      return;
    }
    String text = Members.lifted(parameter);
    Patch patch = new Patch();
    if (holder instanceof Member.Group group
        && group.parameters().size() == 1
        && Comments.in(group.span().text()).size() == Comments.in(text).size()) {
      Members.remove(patch, group.span());
    } else {
      Members.cut(patch, parameter);
    }
    Optional<Member.Group> known =
        Syntax.only(Member.Group.class, graph.members()).stream()
            .filter(group -> group.title().equals(title))
            .findFirst();
    if (title.isEmpty()) {
      Lines.insertBefore(patch, holder.span(), text);
    } else if (known.isPresent()) {
      Lines.append(patch, known.get().span(), text);
    } else {
      Members.addParameter(
          patch,
          graph,
          "group "
              + Syntax.quoted(title)
              + " {"
              + Lines.indented("\n" + text, Lines.INDENT)
              + "\n}");
    }
    draft.apply(patch);
  }

  /** Makes a node's input a field of some built-ins, or of none, an ordinary input. */
  public static void setField(Draft draft, String id, List<String> builtins) {
    GraphModel graph = draft.graph();
    Node.Input input = input(graph, id);
    if (!builtins.isEmpty()) {
      Calls.requireUncalled(graph, input.name().text());
    }
    Patch patch = new Patch();
    patch.replace(
        /* start= */ input.name().span().end(),
        /* end= */ input.type().span().start(),
        builtins.isEmpty() ? ": " : ": field(" + String.join(", ", builtins) + ") ");
    draft.apply(patch);
  }
}

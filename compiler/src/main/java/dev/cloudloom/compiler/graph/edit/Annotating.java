package dev.cloudloom.compiler.graph.edit;

import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Comments;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Lines;
import dev.cloudloom.compiler.graph.Patch;
import dev.cloudloom.compiler.graph.Placement;
import dev.cloudloom.compiler.graph.Syntax;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Frames, notes and the comments on nodes. None of them changes the picture. */
public final class Annotating {
  private static final Pattern LINE = Pattern.compile("\\S(.{0,90}(?=\\s|$)|\\S*)");

  private Annotating() {}

  /** Adds a frame or a note. It is the last of the graph's frames. */
  public static void add(Draft draft, boolean note, String title, Box box) {
    Patch patch = new Patch();
    LayoutLines.append(patch, draft.graph(), line(note, title, box));
    draft.apply(patch);
    // A frame holds the nodes that lie in it, so their places must be in the file too.
    String output = draft.graph().output().id();
    draft.place(output, draft.position(output));
  }

  /** Moves or resizes frames, by their index. */
  public static void reshape(Draft draft, Map<Integer, Box> boxes) {
    Patch patch = new Patch();
    reshape(patch, draft.graph(), boxes);
    draft.apply(patch);
  }

  static void reshape(Patch patch, GraphModel graph, Map<Integer, Box> boxes) {
    boxes.forEach(
        (index, box) -> {
          Member.Layout.Frame frame = graph.frames().get(index);
          if (!box.equals(Placement.box(frame))) {
            patch.replace(frame.span(), line(frame.note(), frame.title(), box));
          }
        });
  }

  public static void retitle(Draft draft, int index, String title) {
    Member.Layout.Frame frame = draft.graph().frames().get(index);
    Patch patch = new Patch();
    patch.replace(frame.span(), line(frame.note(), title, Placement.box(frame)));
    draft.apply(patch);
  }

  public static void remove(Draft draft, Collection<Integer> indices) {
    Patch patch = new Patch();
    indices.forEach(index -> Lines.remove(patch, draft.graph().frames().get(index).span()));
    draft.apply(patch);
  }

  private static String line(boolean note, String title, Box box) {
    return LayoutLines.line((note ? "note " : "frame ") + Syntax.quoted(title), box.corner())
        + " "
        + Math.round(box.width())
        + " "
        + Math.round(box.height());
  }

  /** Replaces the comment above a node. A parameter's or an input's is its documentation. */
  public static void comment(Draft draft, String id, String words) {
    Draft.Mark mark = draft.mark();
    Hoisting.hoist(draft, List.of(id));
    GraphNode node = draft.graph().node(draft.graph().node(mark.now(id)).owner());
    if (node.origin().member() == null && node.kind() != GraphNode.Kind.INPUT) {
      throw new InputException("Add a note beside this node instead");
    }
    commentAbove(draft, node.origin().span(), node.isDeclared() ? "///" : "//", words);
  }

  /** Replaces the comment lines above something. Long lines are broken. */
  static void commentAbove(Draft draft, Span span, String slashes, String words) {
    String text = draft.graph().text();
    String indent = Lines.indent(text, span.start());
    var lines = new StringBuilder(Lines.startsLine(text, span.start()) ? "" : "\n" + indent);
    for (String written : words.strip().lines().toList()) {
      String plain = written.replaceAll("[\\s\\p{Cc}]+", " ").strip();
      List<String> parts = LINE.matcher(plain).results().map(part -> " " + part.group()).toList();
      for (String part : parts.isEmpty() ? List.of("") : parts) {
        lines.append(slashes).append(part).append('\n').append(indent);
      }
    }
    Patch patch = new Patch();
    patch.replace(Comments.start(span, slashes), span.start(), lines.toString());
    draft.apply(patch);
  }

  /**
   * Puts the comments inside some values above their members, before those values are written over.
   *
   * @param values the new text of each
   */
  static void rescue(Draft draft, Map<Span, String> values) {
    GraphModel graph = draft.graph();
    Patch patch = new Patch();
    values.forEach(
        (value, text) -> {
          List<String> lost = new ArrayList<>(Comments.in(value.text()));
          Comments.in(text).forEach(lost::remove);
          if (!lost.isEmpty()) {
            Lines.insertBefore(patch, Members.innermost(graph, value), String.join("\n", lost));
          }
        });
    draft.apply(patch);
  }
}

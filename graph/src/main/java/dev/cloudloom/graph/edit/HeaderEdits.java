package dev.cloudloom.graph.edit;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Graph;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.LineEdits;
import dev.cloudloom.graph.SyntaxQueries;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Changes what stands above a definition's body: its kind, its description, the file's imports. */
public final class HeaderEdits {
  private HeaderEdits() {}

  public static void setKind(Draft draft, Kind kind) {
    TextPatch patch = new TextPatch();
    patch.replace(requireNonNull(draft.graph().file().graph()).kind().span(), kind.word());
    draft.apply(patch);
  }

  /** The documentation of the graph or node. */
  public static String description(GraphModel graph) {
    Node node = graph.definition().in(graph.file());
    return node != null ? node.doc() : requireNonNull(graph.file().graph()).doc();
  }

  public static void describe(Draft draft, String words) {
    if (!words.equals(description(draft.graph()))) {
      AnnotationEdits.commentAbove(draft, draft.graph().span(), "///", words);
    }
  }

  public static List<String> imports(GraphModel graph) {
    return graph.file().imports().stream().map(CloudFile.Import::path).distinct().toList();
  }

  /** Lets the file call another's nodes. */
  public static void addImport(Draft draft, String path) {
    GraphModel graph = draft.graph();
    CloudFile file = graph.file();
    if (imports(graph).contains(path)) {
      throw new InputException("`" + path + "` is imported already");
    }
    TextPatch patch = new TextPatch();
    String line = "import " + SyntaxQueries.quoted(path);
    if (file.imports().isEmpty()) {
      Span first =
          Stream.concat(
                  file.nodes().stream().map(Node::span),
                  Stream.ofNullable(file.graph()).map(Graph::span))
              .min(Comparator.comparingInt(Span::start))
              .orElseThrow();
      LineEdits.insertBefore(patch, first, line + "\n");
    } else {
      LineEdits.insertAfter(patch, file.imports().getLast().span(), line);
    }
    draft.apply(patch);
  }

  public static void removeImport(Draft draft, String path) {
    GraphModel graph = draft.graph();
    String text = graph.text();
    TextPatch patch = new TextPatch();
    for (CloudFile.Import line : graph.file().imports()) {
      if (line.path().equals(path)) {
        int start = text.lastIndexOf("import", line.span().start());
        if (text.startsWith("\n\n", start - 2) && text.startsWith("\n\n", line.span().end())) {
          patch.remove(start - 1, start);
        }
        LineEdits.remove(patch, new Span(line.span().source(), start, line.span().end()));
      }
    }
    draft.apply(patch);
  }
}

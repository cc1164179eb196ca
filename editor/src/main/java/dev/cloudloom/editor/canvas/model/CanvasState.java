package dev.cloudloom.editor.canvas.model;

import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.document.Analysis;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.ui.ThemeColors;
import dev.cloudloom.graph.Pin;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a graph view shows at this moment: all that painting it needs to know. */
public interface CanvasState {
  Document document();

  CanvasModel model();

  Camera camera();

  ThemeColors colors();

  NodeDecorations decorations();

  /** What is under the mouse. */
  Hit hover();

  /** Null while the type is not known. */
  default @Nullable ValueType type(Pin output) {
    return document().types().of(model().graph(), output).orElse(null);
  }

  /** The errors of each node, by its id. */
  default Map<String, List<Analysis.Problem>> problems() {
    Analysis analysis = document().analysis();
    return analysis.graph().definition().equals(model().graph().definition())
        ? analysis.problems()
        : Map.of();
  }
}

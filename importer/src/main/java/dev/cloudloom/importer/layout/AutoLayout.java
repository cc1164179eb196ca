package dev.cloudloom.importer.layout;

import dev.cloudloom.compiler.check.Catalogue;
import dev.cloudloom.compiler.graph.Box;
import dev.cloudloom.compiler.graph.Definition;
import dev.cloudloom.compiler.graph.GraphModel;
import dev.cloudloom.compiler.graph.GraphNode;
import dev.cloudloom.compiler.graph.Placement;
import dev.cloudloom.compiler.graph.Point;
import dev.cloudloom.compiler.graph.Types;
import dev.cloudloom.compiler.graph.edit.Annotating;
import dev.cloudloom.compiler.graph.edit.Draft;
import dev.cloudloom.grammar.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tidies layouts. */
public final class AutoLayout {
  private AutoLayout() {}

  /** Where nodes go, by id, and the frames around them, by index. */
  public record Arrangement(Map<String, Point> places, Map<Integer, Box> frames) {
    /** Skips what the draft no longer has. */
    public void applyTo(Draft draft) {
      places.forEach(
          (id, place) -> {
            if (draft.graph().has(id)) {
              draft.place(id, place);
            }
          });
      Annotating.reshape(draft, frames);
    }
  }

  /**
   * A file with a tidy {@code layout} in its graph and in each of its nodes, and no other change.
   */
  public static String tidy(Source source, Catalogue catalogue) {
    GraphModel graph = GraphModel.of(source, catalogue, Definition.GRAPH);
    for (Definition definition : Definition.allOf(graph.file())) {
      graph = graph.view(definition);
      Map<String, Point> places = Placement.of(graph, Map.of());
      var draft = new Draft(graph, places, Types.NONE);
      arrange(graph, places, places.keySet()).applyTo(draft);
      graph = draft.finish().graph();
    }
    return graph.text();
  }

  /**
   * Arranges some nodes, from the corner that they have now. A loop's nodes stay together, and so
   * do those in a frame. This can take seconds for a large graph.
   */
  public static Arrangement arrange(GraphModel graph, Map<String, Point> places, Set<String> ids) {
    List<GraphNode> nodes = graph.nodes().stream().filter(node -> ids.contains(node.id())).toList();
    if (nodes.size() > Layered.MOST_NODES) {
      Map<String, Point> others = new HashMap<>(places);
      others.keySet().removeAll(ids);
      return new Arrangement(Placement.around(graph, others), Map.of());
    }
    return new Layered(graph, places, nodes).arrange();
  }
}

package dev.cloudloom.editor.cost;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.cost.WorkProfile.Work;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Divides a graph's work among the nodes of one definition. */
public final class NodeCosts {
  private NodeCosts() {}

  /**
   * What one node costs.
   *
   * @param ofPixel the node's part of the work of one pixel, from 0 to 1
   * @param oncePerFrame whether it works, but never for a single pixel
   */
  public record Share(double ofPixel, boolean oncePerFrame) {
    public String words() {
      return oncePerFrame
          ? "once a frame"
          : ofPixel < 0.01 ? "< 1%" : Math.round(100 * ofPixel) + "%";
    }
  }

  /**
   * By id. A node that does no work has no share.
   *
   * @param program compiled from the graph's text
   */
  public static Map<String, Share> of(GraphModel graph, Program program, Settings settings) {
    Map<Span, Optional<GraphNode>> owners = new HashMap<>();
    Function<Span, Optional<GraphNode>> owner =
        span -> owners.computeIfAbsent(span, graph::nodeOver);
    Map<Optional<Span>, Work> work =
        new WorkProfile(program.roots(), span -> owner.apply(span).isPresent()).byOrigin(settings);
    double total = Math.max(1, work.values().stream().mapToDouble(Work::perPixel).sum());
    Map<String, Work> nodes = new HashMap<>();
    work.forEach(
        (place, part) ->
            place.flatMap(owner).ifPresent(node -> nodes.merge(node.owner(), part, Work::plus)));
    Map<String, Share> shares = new HashMap<>();
    nodes.forEach(
        (id, part) -> shares.put(id, new Share(part.perPixel() / total, part.perPixel() == 0)));
    return shares;
  }
}

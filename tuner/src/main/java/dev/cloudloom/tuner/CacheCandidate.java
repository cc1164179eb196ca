package dev.cloudloom.tuner;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.PortTypes;
import dev.cloudloom.graph.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * A place for a cache: all that a graph reads of one node.
 *
 * @param widths each output that is read, with its number of floats
 */
record CacheCandidate(GraphNode node, SequencedMap<Pin, Integer> widths) {
  /** The channels of a keyframe. */
  private static final int MOST_FLOATS = 4;

  /** Empty if what is read of the node is not floats, or does not fit one cache. */
  static Optional<CacheCandidate> of(GraphModel graph, PortTypes types, GraphNode node) {
    SequencedMap<Pin, Integer> widths = new LinkedHashMap<>();
    List<Pin> read = graph.wiresFrom(node.id()).stream().map(Wire::from).toList();
    for (Pin pin : node.outputs().stream().map(node::pin).filter(read::contains).toList()) {
      if (!(types.of(graph, pin).orElse(null) instanceof ValueType.Numeric numeric
          && numeric.type() instanceof Type.Vector(Scalar scalar, int width)
          && scalar == Scalar.FLOAT)) {
        return Optional.empty();
      }
      widths.put(pin, width);
    }
    int floats = widths.values().stream().mapToInt(Integer::intValue).sum();
    return floats == 0 || floats > MOST_FLOATS
        ? Optional.empty()
        : Optional.of(new CacheCandidate(node, widths));
  }

  /**
   * The arguments that give a cache the distance of a march that this value comes from, and that
   * march's opacity. Empty if no node before it has a {@code distance}.
   */
  List<String> marchDistance(GraphModel graph) {
    return graph.upstream(List.of(node.id())).stream()
        .map(graph::node)
        .filter(each -> each.loop().isEmpty() && !each.isNested())
        .filter(each -> each.output("distance").isPresent() && each.output("color").isPresent())
        .findFirst()
        .map(
            march ->
                List.of(
                    "distance: " + march.reference("distance"),
                    "opacity: " + march.reference("color") + ".a"))
        .orElse(List.of());
  }

  /** What to call it in a message. */
  String described() {
    return node.isNested()
        ? "the value at line " + node.origin().span().line()
        : "`" + node.name() + "`";
  }
}

package dev.cloudloom.graph;

import dev.cloudloom.compiler.Inspection;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.syntax.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The type of each output, as the checker last found it. It goes by ids, so it stays useful for a
 * newer version of the text until that has been checked too.
 */
public record PortTypes(Map<Pin, ValueType> checked) {
  public static final PortTypes NONE = new PortTypes(Map.of());

  public static PortTypes of(GraphModel graph, Inspection inspection) {
    Map<Pin, ValueType> types = new HashMap<>();
    for (GraphNode node : graph.nodes()) {
      Expression value = node.origin().value();
      if (value == null
          || node.kind() == GraphNode.Kind.PARAMETER
          || node.kind() == GraphNode.Kind.INPUT) {
        continue;
      }
      ValueType type = inspection.types().get(value.span());
      if (type instanceof ValueType.Outputs(List<String> names, List<ValueType> each)) {
        for (int i = 0; i < names.size(); i++) {
          types.put(new Pin(node.id(), names.get(i)), each.get(i));
        }
        if (node.output("").isPresent()) {
          types.put(new Pin(node.id(), ""), each.getFirst());
        }
      } else if (type != null) {
        types.put(node.pin(node.outputs().getFirst()), type);
      }
    }
    types.values().removeIf(ValueType.Invalid.class::isInstance);
    return new PortTypes(Map.copyOf(types));
  }

  /** An output's type, if its declaration or the checker has settled it. */
  public Optional<ValueType> of(GraphModel graph, Pin output) {
    List<ValueType> gives =
        graph.node(output.node()).output(output.port()).map(OutputPort::gives).orElse(List.of());
    return gives.size() == 1
        ? Optional.of(gives.getFirst())
        : Optional.ofNullable(checked.get(output));
  }
}

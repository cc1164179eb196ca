package dev.cloudloom.editor.document;

import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is selected in the definition being viewed.
 *
 * @param nodes by id, the latest last
 * @param frames by index
 */
public record Selection(List<String> nodes, List<Integer> frames) {
  public static final Selection NONE = new Selection(List.of(), List.of());

  public Selection {
    nodes = nodes.stream().distinct().toList();
    frames = frames.stream().distinct().toList();
  }

  public static Selection of(Collection<String> nodes) {
    return new Selection(List.copyOf(nodes), List.of());
  }

  public static Selection all(GraphModel graph) {
    return new Selection(
        graph.nodes().stream().map(GraphNode::id).toList(),
        IntStream.range(0, graph.frames().size()).boxed().toList());
  }

  public boolean isEmpty() {
    return nodes.isEmpty() && frames.isEmpty();
  }

  public Optional<String> latest() {
    return nodes.isEmpty() ? Optional.empty() : Optional.of(nodes.getLast());
  }

  public Selection with(Selection more) {
    return new Selection(
        Stream.concat(nodes.stream(), more.nodes.stream()).toList(),
        Stream.concat(frames.stream(), more.frames.stream()).toList());
  }

  public Selection without(Selection some) {
    return new Selection(
        nodes.stream().filter(id -> !some.nodes.contains(id)).toList(),
        frames.stream().filter(index -> !some.frames.contains(index)).toList());
  }

  Selection within(GraphModel graph) {
    return new Selection(
        nodes.stream().filter(graph::has).toList(),
        frames.stream().filter(index -> index < graph.frames().size()).toList());
  }
}

package dev.cloudloom.graph;

import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names a file's graph or one of its nodes, in a way that outlives edits.
 *
 * @param node empty for the graph
 * @param overload which of the nodes with that name
 */
public record DefinitionId(String node, int overload) {
  public static final DefinitionId GRAPH = new DefinitionId("", 0);

  public static DefinitionId of(CloudFile file, Node node) {
    String name = node.name().text();
    List<Integer> starts = named(file, name).stream().map(each -> each.span().start()).toList();
    return new DefinitionId(name, starts.indexOf(node.span().start()));
  }

  /** The graph, if there is one, then each node that has a body. */
  public static List<DefinitionId> allOf(CloudFile file) {
    List<DefinitionId> all = new ArrayList<>();
    if (file.graph() != null) {
      all.add(GRAPH);
    }
    file.nodes().stream()
        .filter(node -> !node.primitive())
        .forEach(node -> all.add(of(file, node)));
    return all;
  }

  public boolean isGraph() {
    return node.isEmpty();
  }

  /** The node that this names; null for the graph, or if it is gone. */
  public @Nullable Node in(CloudFile file) {
    List<Node> candidates = named(file, node);
    return overload < candidates.size() ? candidates.get(overload) : null;
  }

  private static List<Node> named(CloudFile file, String name) {
    return file.nodes().stream().filter(each -> each.name().text().equals(name)).toList();
  }
}

package dev.cloudloom.compiler.typed;

import java.util.List;
import java.util.Optional;

/**
 * The typed form of some files, valid as far as no problem was reported.
 *
 * @param nodes their own nodes, a generic one at each type that it allows
 */
public record TypedFile(List<NodeInstance> nodes, Optional<TypedGraph> graph) {
  /** For pictures alone. The scene's lights stay, since they are outputs. */
  public TypedFile withoutQueries() {
    return new TypedFile(nodes, graph.map(TypedGraph::withoutQueries));
  }
}

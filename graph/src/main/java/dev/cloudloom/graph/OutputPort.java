package dev.cloudloom.graph;

import dev.cloudloom.compiler.types.ValueType;
import java.util.List;

/**
 * A port that gives a value.
 *
 * @param name empty for a node's only result
 * @param gives the types that it may have, as far as they are known without checking the graph
 */
public record OutputPort(String name, List<ValueType> gives, String doc) {
  static OutputPort only(List<ValueType> gives) {
    return new OutputPort("", gives, "");
  }
}

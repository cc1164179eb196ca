package dev.cloudloom.graph;

import dev.cloudloom.grammar.syntax.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of one body, and the outputs that they stand for. */
final class BodyScope {
  /**
   * What a name reads.
   *
   * @param pin what the bare name gives
   * @param outputs the names that can follow it after a dot
   */
  record Meaning(Pin pin, List<String> outputs, boolean field) {
    static Meaning of(String node, List<OutputPort> outputs) {
      List<String> names = outputs.stream().map(OutputPort::name).toList();
      return new Meaning(new Pin(node, names.getFirst()), names, false);
    }
  }

  /** The id of the loop that this is the body of; empty for a graph or a node. */
  final String loop;

  private final @Nullable BodyScope outer;
  private final Map<String, Meaning> meanings = new HashMap<>();

  BodyScope(String loop, @Nullable BodyScope outer) {
    this.loop = loop;
    this.outer = outer;
  }

  /** The first to be declared keeps a name, as in the checker. */
  void declare(String name, Meaning meaning) {
    meanings.putIfAbsent(name, meaning);
  }

  @Nullable Meaning find(String name) {
    Meaning meaning = meanings.get(name);
    return meaning != null || outer == null ? meaning : outer.find(name);
  }

  /** Whether a call samples a field, and calls no node. */
  boolean samples(Expression.Call call) {
    Meaning meaning = find(call.callee().text());
    return meaning != null && meaning.field;
  }
}

package dev.cloudloom.graph;

import dev.cloudloom.compiler.resolve.NameScope;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that the names in one body stand for. The compiler's {@link NameScope} says which
 * declaration a name means, so the wires drawn are those that are compiled.
 *
 * @param loop the id of the loop that this is the body of; empty for a graph or a node
 * @param meanings of the declarations read so far, in all the bodies of one definition
 */
record BodyScope(String loop, NameScope names, Map<Name, Meaning> meanings) {
  /**
   * What a name reads.
   *
   * @param pin what the bare name gives
   * @param outputs the names that can follow it after a dot
   */
  record Meaning(Pin pin, List<String> outputs) {
    static Meaning of(String node, List<OutputPort> outputs) {
      List<String> names = outputs.stream().map(OutputPort::name).toList();
      return new Meaning(new Pin(node, names.getFirst()), names);
    }
  }

  /** The body of a graph or a node. */
  BodyScope(NameScope names) {
    this("", names, new HashMap<>());
  }

  BodyScope inside(String id, Expression.Repeat loop) {
    return new BodyScope(id, names.inside(loop), meanings);
  }

  /** The same definition, at a place where other names are seen. */
  BodyScope at(NameScope place) {
    return new BodyScope(loop, place, meanings);
  }

  void declare(Name name, Meaning meaning) {
    meanings.put(name, meaning);
  }

  /** Whether a word means a declared value, and so no built-in. */
  boolean has(String word) {
    return names.declarationOf(word) != null;
  }

  @Nullable Meaning find(String word) {
    return meanings.get(names.declarationOf(word));
  }

  /** Whether a call samples a field, and calls no node. */
  boolean samples(Expression.Call call) {
    return names.callee(call) == NameScope.Callee.FIELD;
  }
}

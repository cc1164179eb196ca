package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.importer.flow.Definition;
import dev.cloudloom.importer.flow.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The node or graph that is being translated. */
final class Body {
  final Flow flow;
  final List<Definition.Comment> comments = new ArrayList<>();

  /**
   * A node's stand-ins for the globals that it reads or writes, which become inputs and outputs.
   */
  final Map<Variable, Captured> captured = new LinkedHashMap<>();

  final boolean isNode;
  Scope scope;
  @Nullable Jumps jumps;

  /**
   * The variables through which a jump tells the enclosing code where it is going. Wherever code
   * runs, the flags are false and the result is unset.
   *
   * @param broke null outside any loop or switch
   * @param continued null outside any loop
   */
  record Jumps(
      Variable result, Variable returned, @Nullable Variable broke, @Nullable Variable continued) {}

  /** A stand-in, and what it held when the node was entered. */
  record Captured(Variable variable, Value inputs) {}

  Body(Terms terms, Scope scope, boolean isNode) {
    flow = new Flow(terms);
    this.scope = scope;
    this.isNode = isNode;
  }

  Jumps jumps() {
    return requireNonNull(jumps);
  }

  void within(Scope inner, Jumps targets, Runnable code) {
    Scope outerScope = scope;
    Jumps outerJumps = jumps;
    scope = inner;
    jumps = targets;
    code.run();
    scope = outerScope;
    jumps = outerJumps;
  }

  /** Runs code in a block of its own. */
  void nested(Runnable code) {
    within(new Scope(scope), jumps(), code);
  }

  Variable declare(String name, Value value) {
    Variable variable = flow.declare(name, value);
    scope.declare(name, variable);
    return variable;
  }
}

package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.importer.flow.ImportedDefinition;
import dev.cloudloom.importer.flow.TermBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The node or graph that is being translated. */
final class DefinitionState {
  final ControlFlow flow;
  final List<ImportedDefinition.Comment> comments = new ArrayList<>();

  /**
   * A node's stand-ins for the globals that it reads or writes, which become inputs and outputs.
   */
  final Map<Variable, Captured> captured = new LinkedHashMap<>();

  final boolean isNode;
  GlslScope scope;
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
  record Captured(Variable variable, GlslValue inputs) {}

  DefinitionState(TermBuilder terms, GlslScope scope, boolean isNode) {
    flow = new ControlFlow(terms);
    this.scope = scope;
    this.isNode = isNode;
  }

  Jumps jumps() {
    return requireNonNull(jumps);
  }

  void within(GlslScope inner, Jumps targets, Runnable code) {
    GlslScope outerScope = scope;
    Jumps outerJumps = jumps;
    scope = inner;
    jumps = targets;
    code.run();
    scope = outerScope;
    jumps = outerJumps;
  }

  /** Runs code in a block of its own. */
  void nested(Runnable code) {
    within(new GlslScope(scope), jumps(), code);
  }

  Variable declare(String name, GlslValue value) {
    Variable variable = flow.declare(name, value);
    scope.declare(name, variable);
    return variable;
  }
}

package dev.cloudloom.compiler.resolve;

import static java.util.stream.Collectors.joining;

import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A node as written, which may be generic. Equal only to itself. */
public final class NodeDeclaration {
  private final CompilationUnit unit;
  private final Node syntax;
  private @Nullable List<String> inputNames;

  NodeDeclaration(CompilationUnit unit, Node syntax) {
    this.unit = unit;
    this.syntax = syntax;
  }

  public CompilationUnit unit() {
    return unit;
  }

  public Node syntax() {
    return syntax;
  }

  public String name() {
    return syntax.name().text();
  }

  public List<String> inputNames() {
    if (inputNames == null) {
      inputNames = syntax.inputs().stream().map(input -> input.name().text()).toList();
    }
    return inputNames;
  }

  /** Such as {@code step<T: float>(edge: T, x: T)}. */
  public String header() {
    StringJoiner variables = new StringJoiner(", ", "<", ">").setEmptyValue("");
    for (Node.TypeVariable variable : syntax.typeVariables()) {
      variables.add(
          variable.families().stream()
              .map(Name::text)
              .collect(joining(" | ", variable.name().text() + ": ", "")));
    }
    return syntax.inputs().stream()
        .map(input -> input.name().text() + ": " + input.type().span().text())
        .collect(joining(", ", name() + variables + "(", ")"));
  }
}

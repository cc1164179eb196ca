package dev.cloudloom.compiler.check;

import static java.util.stream.Collectors.joining;

import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A node as written, which may be generic. Equal only to itself. */
final class Declaration {
  final Unit unit;
  final Node syntax;
  final Map<Map<String, ValueType>, Instance> instances = new HashMap<>();

  /** The defaults that have a type whatever the type variables are, by the input's name. */
  final Map<String, Optional<Term>> plainDefaults = new HashMap<>();

  private @Nullable List<String> inputNames;

  Declaration(Unit unit, Node syntax) {
    this.unit = unit;
    this.syntax = syntax;
  }

  String name() {
    return syntax.name().text();
  }

  List<String> inputNames() {
    if (inputNames == null) {
      inputNames = syntax.inputs().stream().map(input -> input.name().text()).toList();
    }
    return inputNames;
  }

  /** Such as {@code step<T: float>(edge: T, x: T)}. */
  String header() {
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

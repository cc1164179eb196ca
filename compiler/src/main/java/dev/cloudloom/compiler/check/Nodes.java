package dev.cloudloom.compiler.check;

import static java.util.Objects.requireNonNullElse;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.grammar.syntax.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Makes the instances of nodes that calls ask for, and checks each once. A call needs only a
 * signature, so bodies wait in a queue and checking never recurses from node to node.
 */
final class Nodes {
  /** Typing a default can need another's type; past this depth, defaults do not guide a call. */
  private static final int DEEPEST_PLAIN_DEFAULT = 4;

  private static final List<String> COORDINATES =
      Stream.of(Coordinate.values()).map(Coordinate::word).toList();

  private final Units units;
  private final Problems problems;
  private final List<Part> parts = new ArrayList<>();
  private int plainDefaultDepth;

  /** Told the type of each expression, once for each instance of a generic node. */
  BiConsumer<Expression, ValueType> observer = (_, _) -> {};

  Nodes(Units units, Problems problems) {
    this.units = units;
    this.problems = problems;
  }

  List<Declaration> named(Unit from, String name) {
    return units.lookUp(from, name);
  }

  NameScope scope(Unit unit) {
    return units.scope(unit);
  }

  List<Declaration> core(String name) {
    return units.core().named(name);
  }

  Set<String> visibleFrom(Unit from) {
    return units.visibleFrom(from);
  }

  /** A type in a signature. */
  ValueType type(TypeName written, Map<String, ValueType> variables) {
    return TypeNames.resolve(written, variables, problems);
  }

  List<Scalar> families(Node.TypeVariable variable) {
    List<Scalar> families = new ArrayList<>();
    for (Name family : variable.families()) {
      TypeNames.scalar(family.text())
          .ifPresentOrElse(
              families::add,
              () ->
                  problems.add(
                      family.span(),
                      "a type variable cannot range over `"
                          + family.text()
                          + "`"
                          + problems.suggestOrList(
                              family.text(), List.of("float", "int", "uint", "bool"))));
    }
    return families;
  }

  Instance instance(Declaration node, Map<String, ValueType> types) {
    return node.instances.computeIfAbsent(
        types,
        _ -> {
          List<Symbol> inputs =
              node.syntax.inputs().stream().map(input -> input(input, types)).toList();
          Instance instance =
              new Instance(node, types, inputs, result(node.syntax.outputs(), types));
          parts.add(instance.body);
          return instance;
        });
  }

  /** Asks for an input's default to be checked. */
  Part defaultOf(Instance node, Symbol input) {
    return node.defaults.computeIfAbsent(
        input,
        _ -> {
          parts.add(new Part(node, node.inputs().indexOf(input)));
          return parts.getLast();
        });
  }

  /** An input's default, if it has a type without the node's type variables and other inputs. */
  Optional<Term> plainDefault(Declaration node, Node.Input input) {
    Optional<Term> known = node.plainDefaults.get(input.name().text());
    if (known != null || plainDefaultDepth == DEEPEST_PLAIN_DEFAULT) {
      return requireNonNullElse(known, Optional.empty());
    }
    // Its errors are reported when it is checked in earnest.
    Context top = Context.of(this, new Problems(), node.unit, null, null);
    int position = node.syntax.inputs().indexOf(input);
    Context context = top.at(top.scope().afterInputs(node.syntax, position));
    node.syntax
        .inputs()
        .subList(0, position)
        .forEach(other -> context.declare(new Symbol(other.name())));
    plainDefaultDepth++;
    Optional<Term> term = Optional.ofNullable(input.defaultValue()).map(context::check);
    plainDefaultDepth--;
    node.plainDefaults.put(input.name().text(), term);
    return term;
  }

  /** Asks for a node at every type that it allows, and for its defaults at one that they suit. */
  List<Instance> everyInstance(Declaration node) {
    Set<Instance> instances = new LinkedHashSet<>();
    for (int family = 0; family < Scalar.values().length; family++) {
      for (int width = 1; width <= 4; width++) {
        Map<String, ValueType> types = new HashMap<>();
        for (Node.TypeVariable variable : node.syntax.typeVariables()) {
          List<Scalar> families = families(variable);
          ValueType type =
              families.isEmpty()
                  ? ValueType.Invalid.INVALID
                  : ValueType.of(families.get(family % families.size()).times(width));
          if (types.put(variable.name().text(), type) != null) {
            problems.add(
                variable.name().span(),
                "`" + variable.name().text() + "` is declared twice; remove one");
          }
        }
        instances.add(instance(node, types));
      }
    }
    Context context = Context.of(this, problems, node.unit, null, null);
    Instance plain = instance(node, new Overloads(context).typesFor(node, Map.of()));
    for (int i = 0; i < plain.inputs().size(); i++) {
      if (node.syntax.inputs().get(i).defaultValue() != null) {
        defaultOf(plain, plain.inputs().get(i));
      }
    }
    instances.add(plain);
    return List.copyOf(instances);
  }

  /** Checks all that has been asked for, and all that it asks for in turn. */
  void finish() {
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      Instance node = part.node;
      Context context = Context.of(this, problems, node.unit(), part, null);
      part.checked =
          part.input < 0
              ? NodeBody.check(context, node)
              : NodeBody.checkDefault(context, node, part.input);
    }
    for (Part part : Ordering.of(parts, each -> each.uses, this::recursion)) {
      for (Ordering.Edge<Part> use : part.uses) {
        part.needsConstants |= use.target().needsConstants;
        part.bakes |= use.target().bakes;
        part.countsTurns |= use.target().countsTurns;
      }
    }
  }

  private void recursion(Ordering.Cycle<Part> cycle) {
    cycle.members().forEach(part -> part.checked = null);
    String name = cycle.members().getLast().node.name();
    problems.add(
        cycle.span(),
        "`"
            + name
            + "` calls itself: "
            + cycle.shown(part -> part.node.name())
            + "; nodes cannot recurse, so use `repeat`, or another name if a library node was meant");
  }

  private Symbol input(Node.Input input, Map<String, ValueType> types) {
    ValueType type = type(input.type(), types);
    Set<Coordinate> field = new LinkedHashSet<>();
    for (Name name : input.field()) {
      if (!COORDINATES.contains(name.text())) {
        problems.add(
            name.span(),
            "a field cannot be of `"
                + name.text()
                + "`"
                + problems.suggestOrList(name.text(), COORDINATES));
        type = ValueType.Invalid.INVALID;
      } else if (!field.add(Coordinate.valueOf(name.text().toUpperCase(Locale.ROOT)))) {
        problems.add(name.span(), "`" + name.text() + "` is named twice; remove one");
      }
    }
    if (!field.isEmpty() && type instanceof ValueType.Resource) {
      problems.add(
          input.type().span(),
          type.described() + " cannot be a field, since it is the same everywhere");
      type = ValueType.Invalid.INVALID;
    }
    if (!input.field().isEmpty() && type instanceof ValueType.Invalid) {
      // Samples of it are then taken as they come.
      field.addAll(List.of(Coordinate.values()));
    }
    return new Symbol(input.name(), type, List.copyOf(field));
  }

  private ValueType result(List<Node.Output> outputs, Map<String, ValueType> variables) {
    List<ValueType> types = outputs.stream().map(output -> type(output.type(), variables)).toList();
    List<String> names = new ArrayList<>();
    for (Node.Output output : outputs) {
      Name name = output.name();
      if (name == null) {
        return types.getFirst();
      } else if (names.contains(name.text())) {
        problems.add(name.span(), "there is already an output `" + name.text() + "`; rename one");
      }
      names.add(name.text());
    }
    return new ValueType.Outputs(names, types);
  }
}

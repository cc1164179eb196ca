package dev.cloudloom.graph;

import dev.cloudloom.compiler.check.TypeRules;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which parts of an expression are boxes of their own, and what ports they have. */
final class ExpressionClassifier {
  private final Catalogue.View nodes;

  ExpressionClassifier(Catalogue.View nodes) {
    this.nodes = nodes;
  }

  /** Whether an expression is a box even in the middle of arithmetic. */
  boolean standsAlone(Expression expression, BodyScope scope) {
    if (expression instanceof Expression.Repeat) {
      return true;
    }
    if (!(SyntaxQueries.unmuted(expression) instanceof Expression.Call call)
        || !callsNode(call, scope)) {
      return false;
    }
    Catalogue.Entry entry = declaration(call);
    // A formula has no ports for fields, so a core node that takes one is a box too.
    // So is a cache, whose schedule is tuned through its ports.
    return entry == null
        || !entry.isCore()
        || entry.name().equals("cache")
        || entry.syntax().inputs().stream().anyMatch(input -> !input.field().isEmpty())
        || SyntaxQueries.muted(expression) != null;
  }

  /** Whether it is drawn as a call: a core function is, unless it is part of some arithmetic. */
  boolean isCall(Expression expression, BodyScope scope) {
    return SyntaxQueries.unmuted(expression) instanceof Expression.Call call
        && callsNode(call, scope)
        && (standsAlone(expression, scope)
            || SyntaxQueries.children(call).stream()
                .allMatch(argument -> isPlain(argument, scope)));
  }

  /** Whether it reads no node, and so can be shown as text in the port that holds it. */
  boolean isInline(Expression expression, BodyScope scope) {
    if (expression instanceof Expression.Reference reference) {
      return !scope.has(reference.name().text());
    }
    return isOpaque(expression, scope)
        || (!standsAlone(expression, scope)
            && !(expression instanceof Expression.Call call && scope.samples(call))
            && SyntaxQueries.children(expression).stream()
                .allMatch(child -> isInline(child, scope)));
  }

  /** A texture is one value, and its arguments are no ports. */
  static boolean isOpaque(Expression expression, BodyScope scope) {
    return expression instanceof Expression.Call call && scope.names().isTexture(call);
  }

  private boolean isPlain(Expression expression, BodyScope scope) {
    Expression base = SyntaxQueries.base(expression);
    return base instanceof Expression.Reference
        || standsAlone(base, scope)
        || isInline(base, scope);
  }

  /** A call of an unknown name is drawn as a node too, so that its wires stay. */
  private static boolean callsNode(Expression.Call call, BodyScope scope) {
    return switch (scope.names().callee(call)) {
      case NODE, UNKNOWN -> true;
      case FIELD, RESOURCE, TYPE -> false;
    };
  }

  /** The first overload that has a place for each argument. Types choose no further here. */
  Catalogue.@Nullable Entry declaration(Expression.Call call) {
    List<Catalogue.Entry> overloads = nodes.named(call.callee().text());
    for (Catalogue.Entry entry : overloads) {
      List<Node.Input> inputs = entry.syntax().inputs();
      if (overloads.size() == 1
          || (call.arguments().size() <= inputs.size()
              && call.arguments().stream()
                  .allMatch(
                      argument ->
                          argument.name() == null
                              || indexOf(inputs, argument.name().text()) >= 0))) {
        return entry;
      }
    }
    return overloads.isEmpty() ? null : overloads.getFirst();
  }

  private static int indexOf(List<Node.Input> inputs, String name) {
    return inputs.stream().map(input -> input.name().text()).toList().indexOf(name);
  }

  /** An input as a port. It takes what the input of that name takes in any overload. */
  InputPort.Contract contract(Catalogue.Entry entry, Node.Input input) {
    List<Catalogue.Entry> overloads = nodes.named(entry.name());
    List<ValueType> accepts =
        overloads.size() == 1
            ? entry.types(input.type())
            : overloads.stream()
                .flatMap(
                    other ->
                        other.syntax().inputs().stream()
                            .filter(each -> each.name().text().equals(input.name().text()))
                            .flatMap(each -> other.types(each.type()).stream()))
                .distinct()
                .toList();
    return new InputPort.Contract(
        accepts,
        input.field().stream().map(Name::text).toList(),
        fallback(entry, input),
        input.range(),
        input.doc());
  }

  /** What an input is when a call leaves it out, in this file's version. */
  private @Nullable Expression fallback(Catalogue.Entry entry, Node.Input input) {
    return entry.category().isEmpty()
        ? input.defaultValue()
        : nodes
            .migration()
            .olderDefault(entry.name(), input.name().text())
            .orElse(input.defaultValue());
  }

  List<OutputPort> outputs(Expression value, BodyScope scope) {
    if (value instanceof Expression.Repeat loop) {
      return loop.carried().stream()
          .map(carried -> new OutputPort(carried.name().text(), types(carried), ""))
          .toList();
    }
    Catalogue.Entry entry =
        isCall(value, scope) ? declaration((Expression.Call) SyntaxQueries.unmuted(value)) : null;
    if (entry != null) {
      boolean overloaded = nodes.named(entry.name()).size() > 1;
      return entry.syntax().outputs().stream()
          .map(
              output ->
                  new OutputPort(
                      output.name() == null ? "" : output.name().text(),
                      overloaded ? List.of() : entry.types(output.type()),
                      output.doc()))
          .toList();
    }
    ValueType type =
        switch (value) {
          case Expression.Reference reference when !scope.has(reference.name().text()) ->
              TypeRules.builtin(reference.name().text());
          case Expression.Call call -> SyntaxQueries.constructed(call);
          default -> Constant.of(value).map(Constant::type).orElse(null);
        };
    return List.of(OutputPort.only(type == null ? List.of() : List.of(type)));
  }

  /** What a carried value is, where its declaration or a literal start says so. */
  static List<ValueType> types(Expression.Carried carried) {
    ValueType type =
        carried.type() == null
            ? Constant.of(carried.start()).map(Constant::type).orElse(null)
            : TypeRules.named(carried.type().span().text());
    return type == null ? List.of() : List.of(type);
  }
}

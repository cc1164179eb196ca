package dev.cloudloom.compiler.check;

import static java.util.stream.Collectors.joining;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.resolve.NodeDeclaration;
import dev.cloudloom.compiler.typed.DeferredBlock;
import dev.cloudloom.compiler.typed.NodeInstance;
import dev.cloudloom.compiler.typed.Operation;
import dev.cloudloom.compiler.typed.Symbol;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Picks the node that a call means among those of one name, and the types of its variables. */
record OverloadResolver(CheckingContext context) {
  /** How well the arguments suit one declaration, given that each has found its input. */
  private record Match(
      NodeDeclaration node,
      Map<String, TypedExpression> given,
      Map<String, ValueType> types,
      long cost) {}

  /** A call that stands for an operator, and that no user's node can shadow. */
  TypedExpression callCore(String name, List<TypedExpression> operands, Span span) {
    CallArguments arguments =
        new CallArguments(Collections.nCopies(operands.size(), null), operands);
    return call(context.nodes().core(name), arguments, span);
  }

  TypedExpression call(List<NodeDeclaration> nodes, CallArguments arguments, Span span) {
    List<Match> matches = new ArrayList<>();
    List<CompileException> failures = new ArrayList<>();
    for (NodeDeclaration node : nodes) {
      try {
        matches.add(match(node, arguments, span));
      } catch (CompileException error) {
        failures.add(error);
      }
    }
    if (matches.isEmpty()) {
      throw failures.getFirst();
    }
    // Among equally good matches, min keeps the first.
    Match best = Collections.min(matches, Comparator.comparingLong(Match::cost));
    boolean unsure = arguments.values().stream().anyMatch(term -> term.single().isInvalid());
    if (unsure && (matches.size() > 1 || !best.types().isEmpty())) {
      throw CompileException.silent();
    } else if (best.cost() >= Conversions.IMPOSSIBLE && matches.size() > 1) {
      String types =
          arguments.values().stream()
              .map(term -> term.single().type().toString())
              .collect(joining(", "));
      List<String> headers =
          matches.stream().map(match -> "`" + match.node().header() + "`").toList();
      throw new CompileException(
          span,
          "no `"
              + best.node().name()
              + "` takes ("
              + types
              + "); there is "
              + ErrorCollector.listed(headers, "and"));
    }
    return call(best, span);
  }

  private TypedExpression call(Match match, Span span) {
    NodeInstance node = context.nodes().instance(match.node(), match.types());
    Map<Symbol, TypedExpression> arguments = new LinkedHashMap<>();
    uses(node.deferredBody(), span);
    for (Symbol input : node.inputs()) {
      TypedExpression given = match.given().get(input.name());
      if (given == null) {
        uses(context.nodes().defaultOf(node, input), span);
        continue;
      }
      if (input.isField() && given.operation() instanceof Operation.Read(Symbol wired)) {
        wired.setSampledOver(input.field());
      }
      arguments.put(
          input,
          given.type().equals(input.type()) && !given.isInvalid()
              ? given
              : converted(given, input, node));
    }
    if (!match.types().isEmpty()) {
      // A wrong argument may have been what set the result's type.
      arguments.values().forEach(Conversions::valid);
    }
    return new TypedExpression(new Operation.Call(node, arguments), node.result(), span);
  }

  private TypedExpression converted(TypedExpression given, Symbol input, NodeInstance node) {
    String subject = "`" + input.name() + "` of `" + node.name() + "`";
    return context.attempt(given.span(), () -> Conversions.convert(given, input.type(), subject));
  }

  private void uses(DeferredBlock used, Span span) {
    DeferredBlock part = context.part();
    if (part != null) {
      part.addUse(used, span);
    }
  }

  private Match match(NodeDeclaration node, CallArguments arguments, Span span) {
    List<Node.Input> inputs = node.syntax().inputs();
    Map<String, TypedExpression> given =
        arguments.place(node.name(), node.inputNames(), context.errors());
    for (Node.Input input : inputs) {
      if (input.defaultValue() == null && !given.containsKey(input.name().text())) {
        throw new CompileException(
            span,
            "`"
                + node.name()
                + "` needs its input `"
                + input.name().text()
                + ": "
                + input.type().span().text()
                + "`");
      }
    }
    Map<String, ValueType> types = typesFor(node, given);
    long cost = 0;
    for (Node.Input input : inputs) {
      TypedExpression argument = given.get(input.name().text());
      if (argument != null) {
        ValueType type = context.nodes().type(input.type(), types);
        cost += type instanceof ValueType.Invalid ? 0 : Conversions.cost(argument, type);
      }
    }
    return new Match(node, given, types, cost);
  }

  /** What a node's type variables stand for, given these arguments by the names of their inputs. */
  Map<String, ValueType> typesFor(NodeDeclaration node, Map<String, TypedExpression> given) {
    Map<String, ValueType> types = new HashMap<>();
    for (Node.TypeVariable variable : node.syntax().typeVariables()) {
      types.put(variable.name().text(), infer(node, variable, given));
    }
    return types;
  }

  /** The widest of the values that a variable must stand for, in the family nearest to them. */
  private ValueType infer(
      NodeDeclaration node, Node.TypeVariable variable, Map<String, TypedExpression> given) {
    String name = variable.name().text();
    List<Numeric> widths = new ArrayList<>();
    List<TypedExpression> members = new ArrayList<>();
    for (Node.Input input : node.syntax().inputs()) {
      Name widthOf = input.type().widthOf();
      if (!name.equals((widthOf == null ? input.type().name() : widthOf).text())) {
        continue;
      }
      TypedExpression value = given.get(input.name().text());
      if (value == null) {
        value = context.nodes().plainDefault(node, input).orElse(null);
      }
      if (value != null
          && value.single().type() instanceof Numeric type
          && !(type.type() instanceof Type.Matrix)) {
        widths.add(type.isVector() ? type : type.element());
        if (widthOf == null) {
          members.add(value);
        }
      }
    }
    ValueType nearest = ValueType.Invalid.INVALID;
    long least = Long.MAX_VALUE;
    for (Scalar family : context.nodes().families(variable)) {
      long cost = 0;
      for (TypedExpression member : members) {
        cost += Conversions.scalarCost(member, family);
      }
      if (cost < least) {
        nearest = Conversions.widest(widths, family);
        least = cost;
      }
    }
    return nearest;
  }
}

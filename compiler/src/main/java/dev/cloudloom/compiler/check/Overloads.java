package dev.cloudloom.compiler.check;

import static java.util.stream.Collectors.joining;

import dev.cloudloom.compiler.check.ValueType.Numeric;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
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
record Overloads(Context context) {
  /** How well the arguments suit one declaration, given that each has found its input. */
  private record Match(
      Declaration node, Map<String, Term> given, Map<String, ValueType> types, long cost) {}

  /** A call that stands for an operator, and that no user's node can shadow. */
  Term callCore(String name, List<Term> operands, Span span) {
    Arguments arguments = new Arguments(Collections.nCopies(operands.size(), null), operands);
    return call(context.nodes().core(name), arguments, span);
  }

  Term call(List<Declaration> nodes, Arguments arguments, Span span) {
    List<Match> matches = new ArrayList<>();
    List<Refusal> refusals = new ArrayList<>();
    for (Declaration node : nodes) {
      try {
        matches.add(match(node, arguments, span));
      } catch (Refusal refusal) {
        refusals.add(refusal);
      }
    }
    if (matches.isEmpty()) {
      throw refusals.getFirst();
    }
    // Of equals, min keeps the first.
    Match best = Collections.min(matches, Comparator.comparingLong(Match::cost));
    boolean unsure = arguments.values().stream().anyMatch(term -> term.single().isInvalid());
    if (unsure && (matches.size() > 1 || !best.types().isEmpty())) {
      throw Refusal.silent();
    } else if (best.cost() >= Conversions.IMPOSSIBLE && matches.size() > 1) {
      String types =
          arguments.values().stream()
              .map(term -> term.single().type().toString())
              .collect(joining(", "));
      List<String> headers =
          matches.stream().map(match -> "`" + match.node().header() + "`").toList();
      throw new Refusal(
          span,
          "no `"
              + best.node().name()
              + "` takes ("
              + types
              + "); there is "
              + Problems.listed(headers, "and"));
    }
    return call(best, span);
  }

  private Term call(Match match, Span span) {
    Instance node = context.nodes().instance(match.node(), match.types());
    Map<Symbol, Term> arguments = new LinkedHashMap<>();
    uses(node.body, span);
    for (Symbol input : node.inputs()) {
      Term given = match.given().get(input.name());
      if (given == null) {
        uses(context.nodes().defaultOf(node, input), span);
        continue;
      }
      if (input.isField() && given.form() instanceof Form.Read(Symbol wired)) {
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
    return new Term(new Form.Call(node, arguments), node.result(), span);
  }

  private Term converted(Term given, Symbol input, Instance node) {
    String subject = "`" + input.name() + "` of `" + node.name() + "`";
    return context.attempt(given.span(), () -> Conversions.convert(given, input.type(), subject));
  }

  private void uses(Part used, Span span) {
    Part part = context.part();
    if (part != null) {
      part.uses.add(new Ordering.Edge<>(used, span));
    }
  }

  private Match match(Declaration node, Arguments arguments, Span span) {
    List<Node.Input> inputs = node.syntax.inputs();
    Map<String, Term> given = arguments.place(node.name(), node.inputNames(), context.problems());
    for (Node.Input input : inputs) {
      if (input.defaultValue() == null && !given.containsKey(input.name().text())) {
        throw new Refusal(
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
      Term argument = given.get(input.name().text());
      if (argument != null) {
        ValueType type = context.nodes().type(input.type(), types);
        cost += type instanceof ValueType.Invalid ? 0 : Conversions.cost(argument, type);
      }
    }
    return new Match(node, given, types, cost);
  }

  /** What a node's type variables stand for, given these arguments by the names of their inputs. */
  Map<String, ValueType> typesFor(Declaration node, Map<String, Term> given) {
    Map<String, ValueType> types = new HashMap<>();
    for (Node.TypeVariable variable : node.syntax.typeVariables()) {
      types.put(variable.name().text(), infer(node, variable, given));
    }
    return types;
  }

  /** The widest of the values that a variable must stand for, in the family nearest to them. */
  private ValueType infer(Declaration node, Node.TypeVariable variable, Map<String, Term> given) {
    String name = variable.name().text();
    List<Numeric> widths = new ArrayList<>();
    List<Term> members = new ArrayList<>();
    for (Node.Input input : node.syntax.inputs()) {
      Name widthOf = input.type().widthOf();
      if (!name.equals((widthOf == null ? input.type().name() : widthOf).text())) {
        continue;
      }
      Term value = given.get(input.name().text());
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
      for (Term member : members) {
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

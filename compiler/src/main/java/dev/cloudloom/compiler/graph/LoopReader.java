package dev.cloudloom.compiler.graph;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.GraphNode.Kind;
import dev.cloudloom.compiler.graph.GraphNode.Origin;
import dev.cloudloom.compiler.graph.Input.Contract;
import dev.cloudloom.compiler.graph.Reader.Site;
import dev.cloudloom.compiler.graph.Scope.Meaning;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import java.util.ArrayList;
import java.util.List;

/** Reads a loop as a start and an end, with its body between them. */
record LoopReader(Reader reader) {
  GraphNode read(Site site, Expression.Repeat loop) {
    String start = reader.claim(site.id() + GraphNode.START);
    Scope outer = site.scope();
    Scope body = new Scope(site.id(), outer);
    List<Input> starts = new ArrayList<>();
    List<Output> turn =
        new ArrayList<>(
            List.of(
                new Output(
                    loop.counter().text(),
                    List.of(ValueType.Numeric.INT),
                    "Counts the turns from 0.")));
    starts.add(
        reader.input(
            start,
            GraphModel.COUNT,
            Contract.of("How many turns.", ValueType.Numeric.INT),
            loop.count(),
            outer));
    starts.add(
        reader.input(
            start,
            GraphModel.LIMIT,
            Contract.of("Caps the count, where its range does not.", ValueType.Numeric.INT),
            loop.limit(),
            outer));
    for (Expression.Carried carried : loop.carried()) {
      Contract contract =
          contract(
              "What it starts as.", carried.type() == null ? List.of() : Shapes.types(carried));
      starts.add(reader.input(start, carried.name().text(), contract, carried.start(), outer));
      turn.add(
          new Output(
              carried.name().text(), Shapes.types(carried), "Its value at the start of the turn."));
    }
    turn.forEach(
        output ->
            body.declare(
                output.name(), new Meaning(new Pin(start, output.name()), List.of(), false)));
    reader.nodes.put(
        start,
        new GraphNode(
            start,
            Kind.LOOP_START,
            "",
            "repeat",
            starts,
            turn,
            outer.loop,
            new Origin(loop.span(), null, loop, null, null, "")));

    reader.read(reader.declare(loop.members(), body));
    List<Input> ends = new ArrayList<>();
    for (Expression.Carried carried : loop.carried()) {
      String name = carried.name().text();
      Expression next =
          Syntax.only(Member.Next.class, loop.members()).stream()
              .filter(each -> each.name().text().equals(name))
              .map(Member.Next::value)
              .findFirst()
              .orElse(null);
      ends.add(
          reader.input(
              site.id(),
              name,
              contract("Its value for the next turn.", Shapes.types(carried)),
              next,
              body));
    }
    Expression until =
        Syntax.only(Member.Until.class, loop.members()).stream()
            .map(Member.Until::condition)
            .findFirst()
            .orElse(null);
    ends.add(
        reader.input(
            site.id(),
            GraphModel.UNTIL,
            Contract.of("Leaves the loop after this turn.", ValueType.Numeric.BOOL),
            until,
            body));
    return reader.add(site, Kind.LOOP_END, "next", ends, loop, null);
  }

  private static Contract contract(String doc, List<ValueType> accepts) {
    return new Contract(accepts, List.of(), null, null, doc);
  }
}

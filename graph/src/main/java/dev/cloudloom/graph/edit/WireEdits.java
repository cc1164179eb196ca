package dev.cloudloom.graph.edit;

import dev.cloudloom.compiler.check.TypeRules;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.Wire;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes wires. */
public final class WireEdits {
  private WireEdits() {}

  /**
   * Why a wire cannot be made, in a sentence; empty if it can.
   *
   * @param type what the wire would carry, if that is known
   */
  public static Optional<String> refusal(
      GraphModel graph, Pin from, Pin to, Optional<ValueType> type) {
    GraphNode target = graph.node(to.node());
    String port = "`" + graph.input(to).label() + "` ";
    if (!target.takesWires()) {
      return Optional.of("This holds a plain value, and takes no wire");
    } else if (graph.upstream(List.of(from.node())).contains(to.node())) {
      return Optional.of("This would feed a node its own result; use a Repeat loop for that");
    }
    Optional<String> mismatch =
        type.flatMap(known -> TypeRules.refusal(known, graph.input(to).contract().accepts()));
    if (mismatch.isPresent()) {
      return Optional.of(port + mismatch.get());
    }
    return LoopEdits.joining(graph, graph.node(from.node()).outputScope(), target).isEmpty()
        ? Optional.of("This value exists only inside its loop; carry it out through the loop's end")
        : Optional.empty();
  }

  /**
   * Connects an output to an input, in place of what was there. A node that now reads a loop's
   * inside moves into that loop.
   *
   * @param suffix the components to pick, such as {@code .x}, or nothing
   */
  public static void connect(Draft draft, Pin from, Pin to, String suffix) {
    refusal(draft.graph(), from, to, suffix.isEmpty() ? draft.type(from) : Optional.empty())
        .ifPresent(
            reason -> {
              throw new InputException(reason);
            });
    InputPort input = draft.graph().input(to);
    if (from.equals(input.source()) && suffix.equals(input.suffix())) {
      return;
    }
    Draft.Mark mark = draft.mark();
    Hoisting.sourcesOf(draft, List.of(to));
    LoopEdits.join(draft, named(draft, mark.output(from)).outputScope(), mark.now(to.node()));
    requireVisible(draft.graph(), mark.output(from), mark.now(to.node()));
    GraphNode source = draft.graph().node(mark.now(from.node()));
    PortEdits.write(draft, Map.of(mark.input(to), source.reference(from.port()) + suffix));
  }

  /** Connects an output to one component of a vector that is written out, and keeps the others. */
  public static void connectComponent(Draft draft, Pin from, Pin to, int component) {
    Constant vector = draft.graph().input(to).constant().orElseThrow();
    Draft.Mark mark = draft.mark();
    connect(draft, from, to, "");
    Pin input = mark.input(to);
    String wire = draft.graph().input(input).uses().getFirst().text();
    PortEdits.write(
        draft,
        Map.of(
            input,
            IntStream.range(0, vector.numbers().size())
                .mapToObj(
                    i ->
                        i == component
                            ? wire
                            : new Constant(
                                    vector.type().element(), List.of(vector.numbers().get(i)))
                                .text(true))
                .collect(Collectors.joining(", ", vector.type() + "(", ")"))));
  }

  /** The node of an output, once the text can name that output. */
  public static GraphNode named(Draft draft, Pin output) {
    Draft.Mark mark = draft.mark();
    if (draft.graph().node(output.node()).isNested()) {
      Hoisting.hoist(draft, List.of(output.node()));
    }
    return draft.graph().node(mark.now(output.node()));
  }

  /** Refuses a source whose name is hidden in a loop between it and its reader. */
  private static void requireVisible(GraphModel graph, Pin from, String reader) {
    GraphNode source = graph.node(from.node());
    String name = source.kind() == GraphNode.Kind.LOOP_START ? from.port() : source.name();
    for (String loop = graph.node(reader).inputScope();
        !loop.equals(source.outputScope());
        loop = graph.node(loop).loop()) {
      for (String id : graph.inside(loop)) {
        GraphNode other = graph.node(id);
        if (other.name().equals(name)
            || (other.kind() == GraphNode.Kind.LOOP_START && other.output(name).isPresent())) {
          throw new InputException(
              "`" + name + "` means something else inside this loop; rename one of the two");
        }
      }
    }
  }

  /** The input that a wire should go to: a free one, of the same type if possible, the first. */
  public static Optional<InputPort> inputFor(List<InputPort> inputs, Optional<ValueType> type) {
    return inputs.stream()
        .filter(
            input ->
                input.source() == null
                    && type.flatMap(known -> TypeRules.refusal(known, input.contract().accepts()))
                        .isEmpty())
        .min(
            Comparator.comparingInt(
                input -> type.isEmpty() || suits(type.get(), input.contract().accepts()) ? 0 : 1));
  }

  /** Whether a type fits with nothing spread, widened or lost. */
  public static boolean suits(ValueType type, List<ValueType> accepts) {
    return accepts.isEmpty()
        || accepts.contains(type)
        || (type.equals(ValueType.Numeric.COLOR) && accepts.contains(ValueType.of(Type.VEC4)));
  }

  /** Puts a node into a wire, by the input that fits best and the first output. */
  public static void splice(Draft draft, String id, Wire wire) {
    GraphNode node = draft.graph().node(id);
    String suffix = draft.graph().input(wire.to()).suffix();
    InputPort input =
        inputFor(node.inputs(), suffix.isEmpty() ? draft.type(wire.from()) : Optional.empty())
            .orElseThrow(
                () ->
                    new InputException(
                        "`" + node.title() + "` has no free input that fits this wire"));
    Draft.Mark mark = draft.mark();
    connect(draft, wire.from(), node.pin(input), suffix);
    connect(draft, mark.output(node.pin(node.outputs().getFirst())), mark.input(wire.to()), "");
  }

  /** Bends a wire through a new reroute. */
  public static void reroute(Draft draft, Wire wire, Point centre) {
    String suffix = draft.graph().input(wire.to()).suffix();
    Draft.Mark mark = draft.mark();
    GraphNode source = named(draft, wire.from());
    String id =
        NodeAddition.binding(
            draft,
            source.outputScope(),
            "route",
            source.reference(wire.from().port()),
            centre.plus(-NodeGeometry.REROUTE / 2, -NodeGeometry.REROUTE / 2));
    connect(draft, new Pin(id, ""), mark.input(wire.to()), suffix);
  }
}

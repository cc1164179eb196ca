package dev.cloudloom.graph.edit;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.SourceComments;
import dev.cloudloom.graph.SyntaxQueries;
import dev.cloudloom.graph.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes the value of a parameter, a constant or a node's input wherever it is read, so that
 * deleting it leaves the picture as it was.
 *
 * <pre>
 * param gain: float = 1.6          param gain: float = 1.6
 * noise = fbm(gain: gain)    →     noise = fbm(gain: 1.6)
 * </pre>
 */
final class ValueInlining {
  private ValueInlining() {}

  /** Whether a node only holds a value. A field is sampled, so its default cannot stand for it. */
  static boolean canInline(GraphNode node) {
    return !node.takesWires()
        && node.inputs().getFirst().written() != null
        && !node.inputs().getFirst().isField();
  }

  /**
   * @param skipped nodes whose inputs are left alone, because they are about to be deleted
   */
  static void inline(Draft draft, String id, Set<String> skipped) {
    InputPort held = draft.graph().node(id).inputs().getFirst();
    Map<Pin, String> texts = new HashMap<>();
    for (Wire wire : draft.graph().wiresFrom(id)) {
      if (!skipped.contains(wire.to().node())) {
        InputPort reader = draft.graph().input(wire.to());
        texts.put(wire.to(), text(held, reader.suffix(), reader.contract()));
      }
    }
    PortEdits.write(draft, texts);

    // An option may also be named where no wire goes: in a default, a range or a preset.
    var patch = new TextPatch();
    for (GraphModel.Mention mention : draft.graph().mentions()) {
      if (!mention.wired() && mention.pin().node().equals(id)) {
        patch.replace(mention.span(), text(held, "", InputPort.Contract.ANY));
      }
    }
    draft.apply(patch);
  }

  /** The held value, or the components that a suffix picks, written so that it keeps its type. */
  private static String text(InputPort held, String suffix, InputPort.Contract reader) {
    Optional<Constant> constant = held.constant().map(value -> asDeclared(value, held));
    Optional<Constant> picked = constant.flatMap(value -> pick(value, suffix));
    if (picked.isPresent()) {
      return clamped(picked.get(), reader).text(reader.needsPoint());
    }
    return constant.map(value -> value.text(true)).orElseGet(() -> expression(held)) + suffix;
  }

  /** A colour parameter is sRGB however it is written, and elsewhere only a colour literal is. */
  private static Constant asDeclared(Constant value, InputPort held) {
    return value.asColor().filter(_ -> held.contract().isColor()).orElse(value);
  }

  /** Empty unless the suffix is none, or one component of a vector that is no colour. */
  private static Optional<Constant> pick(Constant value, String suffix) {
    if (suffix.isEmpty()) {
      return Optional.of(value);
    }
    int index = "xyzwrgba".indexOf(suffix.charAt(1)) % 4;
    return suffix.length() == 2
            && !value.type().color()
            && index >= 0
            && index < value.numbers().size()
        ? Optional.of(new Constant(value.type().element(), List.of(value.numbers().get(index))))
        : Optional.empty();
  }

  /**
   * An input clamps what a wire brings to its {@code in} range, but refuses a number outside it.
   */
  private static Constant clamped(Constant value, InputPort.Contract reader) {
    return reader
        .limits()
        .filter(range -> range.binding() && !value.type().color())
        .map(
            range ->
                new Constant(
                    value.type(),
                    value.numbers().stream()
                        .map(number -> Math.clamp(number, range.low(), range.high()))
                        .toList()))
        .orElse(value);
  }

  /** A default such as {@code 1 + 2} is converted to its declared type, so its copy is too. */
  private static String expression(InputPort held) {
    Expression value = requireNonNull(held.written());
    String text = SourceComments.oneLine(value.span().text());
    List<ValueType> types = held.contract().accepts();
    boolean typed =
        value instanceof Expression.Call call
            && SyntaxQueries.constructed(call) != null
            && types.contains(SyntaxQueries.constructed(call));
    if (!typed
        && types.size() == 1
        && types.getFirst() instanceof ValueType.Numeric type
        && type.isVector()) {
      return ValueType.of(type.type()) + "(" + text + ")";
    }
    return value instanceof Expression.Call || value instanceof Expression.Reference
        ? text
        : "(" + text + ")";
  }
}

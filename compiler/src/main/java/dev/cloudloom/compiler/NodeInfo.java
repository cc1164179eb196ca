package dev.cloudloom.compiler;

import static java.util.stream.Collectors.joining;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import dev.cloudloom.grammar.syntax.Node;
import dev.cloudloom.grammar.syntax.Range;
import java.util.List;

/**
 * One declaration of a node, as a catalogue shows it. A text that was not written is empty.
 *
 * @param category its file's name without the extension
 * @param signature the declaration on one line, from its name to its result
 */
public record NodeInfo(
    String name,
    String category,
    String doc,
    String signature,
    List<Input> inputs,
    List<Output> outputs) {

  /**
   * An input, with each part as it was written.
   *
   * @param type such as {@code field(uv) float}
   * @param range such as {@code in 0..1}
   */
  public record Input(String name, String type, String defaultValue, String range, String doc) {
    private static Input of(Node.Input input) {
      String field = input.field().isEmpty() ? "" : joined(input.field(), ", ", "field(", ") ");
      Expression value = input.defaultValue();
      Range range = input.range();
      return new Input(
          input.name().text(),
          field + input.type().span().text(),
          value == null ? "" : oneLine(value.span()),
          range == null ? "" : oneLine(range.span()),
          input.doc());
    }

    private String declaration() {
      return name
          + ": "
          + type
          + (defaultValue.isEmpty() ? "" : " = " + defaultValue)
          + (range.isEmpty() ? "" : " " + range);
    }
  }

  /** An output. A node's only result has an empty name. */
  public record Output(String name, String type, String doc) {
    private static Output of(Node.Output output) {
      Name name = output.name();
      return new Output(name == null ? "" : name.text(), output.type().span().text(), output.doc());
    }
  }

  static NodeInfo of(Node node, String category) {
    List<Input> inputs = node.inputs().stream().map(Input::of).toList();
    List<Output> outputs = node.outputs().stream().map(Output::of).toList();
    String variables =
        node.typeVariables().isEmpty()
            ? ""
            : node.typeVariables().stream()
                .map(each -> joined(each.families(), " | ", each.name().text() + ": ", ""))
                .collect(joining(", ", "<", ">"));
    String result =
        outputs.getFirst().name().isEmpty()
            ? outputs.getFirst().type()
            : outputs.stream()
                .map(each -> each.name() + ": " + each.type())
                .collect(joining(", ", "(", ")"));
    String name = node.name().text();
    String signature =
        inputs.stream()
            .map(Input::declaration)
            .collect(joining(", ", name + variables + "(", ") -> " + result));
    return new NodeInfo(name, category, node.doc(), signature, inputs, outputs);
  }

  private static String joined(List<Name> names, String between, String before, String after) {
    return names.stream().map(Name::text).collect(joining(between, before, after));
  }

  private static String oneLine(Span span) {
    return span.text().replaceAll("\\s+", " ");
  }
}

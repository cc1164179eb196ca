package dev.cloudloom.importer.flow;

import dev.cloudloom.grammar.Span;
import java.util.List;
import java.util.stream.Stream;

/** The body of a node or of the graph. Definitions are compared by identity. */
public final class ImportedDefinition {
  private final String name;
  private final List<String> doc;
  private final List<Term> inputs;
  private final List<Output> outputs;
  private final List<Comment> comments;
  private final Span span;

  public record Output(String name, Term value) {}

  /** A comment, which goes before the terms that were made after it. */
  public record Comment(Term.Position position, List<String> lines) {}

  public ImportedDefinition(
      String name,
      List<String> doc,
      List<Term> inputs,
      List<Output> outputs,
      List<Comment> comments,
      Span span) {
    this.name = name;
    this.doc = doc;
    this.inputs = inputs;
    this.outputs = outputs;
    this.comments = comments;
    this.span = span;
  }

  public String name() {
    return name;
  }

  /** Lines with their comment marks. */
  public List<String> doc() {
    return doc;
  }

  public List<Term> inputs() {
    return inputs;
  }

  public List<Output> outputs() {
    return outputs;
  }

  public List<Comment> comments() {
    return comments;
  }

  public Span span() {
    return span;
  }

  public List<Term> results() {
    return outputs.stream().map(Output::value).toList();
  }

  /** Lines with their comment marks: plain ones, then a doc comment without any rules of dashes. */
  public static List<String> commented(List<String> plain, List<String> doc) {
    return Stream.concat(
            plain.stream().map(line -> "// " + line),
            doc.stream()
                .filter(line -> line.codePoints().anyMatch(Character::isLetterOrDigit))
                .map(line -> "/// " + line))
        .toList();
  }
}

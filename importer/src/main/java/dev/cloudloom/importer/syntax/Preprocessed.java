package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.Span;
import java.util.List;
import java.util.Map;

/**
 * A shader after its directives and macros, with the place that each token came from.
 *
 * @param macros those without arguments, by the first character of their body
 */
record Preprocessed(List<Piece> pieces, List<Remark> remarks, Map<Place, Definition> macros) {
  /** A token. One from a macro's body has its span there. */
  record Piece(String text, Span span) {}

  /** A comment, and the index of the piece that follows it. */
  record Remark(int before, Span span) {}

  /** A {@code #define}, where its body ends, and its comments. */
  record Definition(String name, int end, List<String> comments) {}

  /** Where a span starts. Sources are told apart by name, since comparing texts is slow. */
  record Place(String file, int offset) {
    static Place of(Span span) {
      return new Place(span.source().name(), span.start());
    }
  }
}

package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import java.util.Arrays;
import org.antlr.v4.runtime.Token;

/** Joins preprocessed tokens into one line for the parser, and finds their places again. */
final class TokenLocator {
  private final Source source;
  private final Preprocessed code;
  private final StringBuilder text = new StringBuilder();

  /** Where each piece starts, in code points. */
  private final int[] starts;

  TokenLocator(Source source, Preprocessed code) {
    this.source = source;
    this.code = code;
    starts = new int[code.pieces().size()];
    int at = 0;
    String previous = "";
    for (int i = 0; i < starts.length; i++) {
      String piece = code.pieces().get(i).text();
      // C has no `^^`, and so the preprocessor splits it.
      if (!(piece.equals("^") && previous.equals("^"))) {
        text.append(' ');
        at++;
      }
      starts[i] = at;
      text.append(piece);
      at += piece.codePointCount(0, piece.length());
      previous = piece;
    }
  }

  String text() {
    return text.toString();
  }

  Preprocessed code() {
    return code;
  }

  /** The index of the piece that a token starts in. */
  int piece(Token token) {
    int found = Arrays.binarySearch(starts, token.getStartIndex());
    return found >= 0 ? found : -found - 2;
  }

  Span span(Token token) {
    int piece = piece(token);
    return piece < 0 ? new Span(source, 0, 0) : code.pieces().get(piece).span();
  }

  /** An expression, under the name of the macro whose whole body it is, if there is one. */
  GlslExpression named(GlslExpression expression, Token first, Token last) {
    Span span = span(first);
    Preprocessed.Definition macro = code.macros().get(Preprocessed.Place.of(span));
    return macro == null
            || macro.end() != span(last).end()
            || expression instanceof GlslExpression.Macro
            || recurs(span, first, last)
        ? expression
        : new GlslExpression.Macro(macro.name(), macro.comments(), expression, span);
  }

  /** In `A + A` the first token starts the body of `A` and the last ends it, but in two uses. */
  private boolean recurs(Span start, Token first, Token last) {
    return code.pieces().subList(piece(first) + 1, piece(last) + 1).stream()
        .anyMatch(it -> it.span().start() == start.start());
  }
}

package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.CommonMistakes;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.antlr.CloudLexer;
import dev.cloudloom.grammar.syntax.FormatVersion;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** Checks of the bare tokens, for faults that a parser would blame on the wrong place. */
final class TokenChecks {
  private static final String NUMBER = "[1-9][0-9]*";

  private final Tokens tokens;
  private final SyntaxErrors problems;

  TokenChecks(Tokens tokens, SyntaxErrors problems) {
    this.tokens = tokens;
    this.problems = problems;
  }

  /** Comes first, because a newer file may be wrong in any number of ways by today's rules. */
  void version() {
    Token first = tokens.first();
    Token number = tokens.after(first);
    if (isConflict(first)) {
      return;
    }
    if (!Tokens.is(first, "cloudloom")) {
      String message = "a .cloud file starts with the line `" + FormatVersion.LINE + "`";
      if (!Tokens.is(first, "import", "node", "graph")) {
        throw problems.fatal(first, message);
      }
      problems.report(first, message);
    } else if (!number.getText().matches(NUMBER)) {
      throw problems.fatal(first, "the version line must be `" + FormatVersion.LINE + "`");
    }
    refuseNewer();
  }

  void refuseNewer() {
    Token number = tokens.after(tokens.first());
    if (Tokens.is(tokens.first(), "cloudloom")
        && number.getText().matches(NUMBER)
        && !isKnownVersion(number)) {
      throw problems.fatal(
          number,
          "this file needs `cloudloom "
              + number.getText()
              + "`, but this Cloudloom reads `cloudloom "
              + FormatVersion.CURRENT
              + "`; update Cloudloom");
    }
  }

  /** The current one, if the line is missing or faulty. */
  FormatVersion declaredVersion() {
    Token number = tokens.after(tokens.first());
    return Tokens.is(tokens.first(), "cloudloom") && isKnownVersion(number)
        ? new FormatVersion(Integer.parseInt(number.getText()), tokens.span(number))
        : new FormatVersion(FormatVersion.CURRENT, new Span(tokens.source(), 0, 0));
  }

  private static boolean isKnownVersion(Token number) {
    return IntStream.rangeClosed(1, FormatVersion.CURRENT)
        .anyMatch(known -> Tokens.is(number, String.valueOf(known)));
  }

  void characters() {
    if (tokens.all().size() > Tokens.MOST + 1) {
      throw problems.fatal(
          tokens.all().get(Tokens.MOST),
          "a file holds at most "
              + Tokens.MOST
              + " words, numbers and signs; move nodes to files of their own, and data to textures");
    }
    for (Token token : tokens.all()) {
      switch (token.getType()) {
        case CloudLexer.NAME -> name(token);
        case CloudLexer.STRAY -> stray(token);
        case CloudLexer.OPEN_STRING ->
            problems.report(token, "this text never ends; close it with `\"` on the same line");
        case CloudLexer.BLOCK_COMMENT -> {
          if (token.getText().indexOf("*/", 2) < 0) {
            throw problems.fatal(token, "this comment never ends; close it with `*/`");
          }
        }
        default -> {
          if (isConflict(token)) {
            throw problems.fatal(token, CommonMistakes.CONFLICT);
          }
        }
      }
    }
  }

  private boolean isConflict(Token token) {
    return token.getCharPositionInLine() == 0
        && tokens.source().text().startsWith("<<<<<<<", tokens.span(token).start());
  }

  private void name(Token token) {
    String name = token.getText();
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int c = name.codePointAt(i);
      if (!Character.isUnicodeIdentifierPart(c) || Character.isIdentifierIgnorable(c)) {
        problems.report(token, foreign(c));
        problems.lostDeclaration();
        return;
      }
    }
  }

  private void stray(Token token) {
    problems.report(token, foreign(token.getText().codePointAt(0)));
    if (Tokens.is(token, ";")) {
      // A habit from other languages: without it, the line is usually right.
      Tokens.hide(token);
    }
  }

  private static String foreign(int c) {
    return switch (c) {
      case ';' -> "nothing ends in `;` here; remove it";
      case '\'', '`' -> "text goes in double quotes, like \"sky.png\"";
      case '…' -> "`…` is one character; a range has two dots, like `0..1`";
      default -> CommonMistakes.character(c);
    };
  }
}

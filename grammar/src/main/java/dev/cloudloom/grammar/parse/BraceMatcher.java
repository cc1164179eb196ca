package dev.cloudloom.grammar.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Recovery steps from brace to brace, so they must pair up. When they do not, indentation shows
 * where one went missing. If it accounts for all that are missing, the tokens are mended, so that
 * the rest of the file is read for its own errors.
 */
record BraceMatcher(Tokens tokens, SyntaxErrors problems) {
  private static final String UNCLOSED = "this `{` is never closed; add its `}`";
  private static final String UNOPENED =
      "this `}` closes nothing; remove it, or add the `{` that it belongs to";

  /** A brace, and the indentation of its line. */
  private record Open(Token brace, int indent) {}

  void pair() {
    Deque<Open> open = new ArrayDeque<>();
    Token unclosed = null;
    Token unopened = null;
    int indent = 0;
    for (Token token = tokens.first(); token.getType() != Token.EOF; token = tokens.after(token)) {
      boolean startsLine = tokens.startsLine(token);
      indent = startsLine ? token.getCharPositionInLine() : indent;
      if (Tokens.is(token, "{")) {
        open.push(new Open(token, indent));
      } else if (Tokens.is(token, "}") && open.isEmpty()) {
        Token spare = unopened == null ? token : unopened;
        problems.report(spare, UNOPENED);
        Tokens.hide(spare);
        unopened = null;
      } else if (Tokens.is(token, "}")) {
        Open pair = open.pop();
        if (unclosed == null && startsLine && indent < pair.indent()) {
          unclosed = pair.brace();
        } else if (unopened == null && indent > pair.indent()) {
          unopened = token;
        }
      }
    }
    if (!open.isEmpty() && !closeByIndentation(open.size())) {
      throw problems.fatal(unclosed == null ? open.getFirst().brace() : unclosed, UNCLOSED);
    }
  }

  /** Ends each block before the first line that is indented no further than its own first. */
  private boolean closeByIndentation(int missing) {
    Deque<Open> open = new ArrayDeque<>();
    List<Token> unclosed = new ArrayList<>();
    List<Token> lasts = new ArrayList<>();
    int indent = 0;
    for (Token token = tokens.first(); ; token = tokens.after(token)) {
      boolean end = token.getType() == Token.EOF;
      boolean closes = Tokens.is(token, "}");
      if (end || tokens.startsLine(token)) {
        indent = end ? 0 : token.getCharPositionInLine();
        while (!open.isEmpty() && open.getFirst().indent() >= indent + (closes ? 1 : 0)) {
          unclosed.add(open.pop().brace());
          lasts.add(tokens.before(token));
        }
      }
      if (end) {
        break;
      } else if (Tokens.is(token, "{")) {
        open.push(new Open(token, indent));
      } else if (closes && open.poll() == null) {
        return false;
      }
    }
    if (unclosed.size() != missing) {
      return false;
    }
    unclosed.forEach(brace -> problems.report(brace, UNCLOSED));
    tokens.addClosingBraces(lasts);
    return true;
  }
}

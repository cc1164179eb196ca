package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.antlr.CloudLexer;
import dev.cloudloom.grammar.syntax.Expression;
import java.util.HexFormat;
import org.antlr.v4.runtime.Token;

/** The values of numbers, colours and quoted text. */
final class Literals {
  private static final long LARGEST_WHOLE = 0xffffffffL;

  private final Tokens tokens;
  private final SyntaxErrors problems;

  Literals(Tokens tokens, SyntaxErrors problems) {
    this.tokens = tokens;
    this.problems = problems;
  }

  Expression value(Token token) {
    return switch (token.getType()) {
      case CloudLexer.INTEGER -> integer(token);
      case CloudLexer.FLOAT -> real(token);
      case CloudLexer.COLOR -> color(token);
      case CloudLexer.STRING -> new Expression.StringLiteral(string(token), tokens.span(token));
      default -> new Expression.BoolLiteral(token.getText().equals("true"), tokens.span(token));
    };
  }

  /** Only a quote or a backslash is escaped, so a Windows path can be pasted as it is. */
  static String string(Token token) {
    String quoted = token.getText();
    var value = new StringBuilder();
    for (int i = 1; i < quoted.length() - 1; i++) {
      boolean escape = quoted.startsWith("\\\"", i) || quoted.startsWith("\\\\", i);
      value.append(quoted.charAt(escape ? ++i : i));
    }
    return value.toString();
  }

  private Expression integer(Token token) {
    String written = token.getText();
    boolean unsigned = written.endsWith("u") || written.endsWith("U");
    int radix = written.regionMatches(true, 0, "0x", 0, 2) ? 16 : 10;
    long value = 0;
    for (int i = radix == 16 ? 2 : 0; i < written.length() - (unsigned ? 1 : 0); i++) {
      value = value * radix + Character.digit(written.charAt(i), radix);
      if (value > LARGEST_WHOLE) {
        return invalid(
            token,
            "a whole number can be at most "
                + LARGEST_WHOLE
                + "; write a larger one as a float, like `5e9`");
      }
    }
    return new Expression.IntLiteral(value, unsigned, tokens.span(token));
  }

  private Expression real(Token token) {
    float value = Float.parseFloat(token.getText());
    return Float.isFinite(value)
        ? new Expression.FloatLiteral(value, tokens.span(token))
        : invalid(token, "this number is too large; a float can be at most 3.4e38");
  }

  private Expression color(Token token) {
    String digits = token.getText().substring(1);
    int length = digits.length();
    if ((length != 3 && length != 4 && length != 6 && length != 8)
        || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      return invalid(token, "a colour is `#` and 3, 4, 6 or 8 hex digits, like `#fff1e8`");
    }
    String full = length > 4 ? digits : digits.replaceAll("\\p{XDigit}", "$0$0");
    int rgba = HexFormat.fromHexDigits(full.length() == 6 ? full + "ff" : full);
    return new Expression.ColorLiteral(Integer.rotateRight(rgba, 8), tokens.span(token));
  }

  private Expression invalid(Token token, String message) {
    problems.report(token, message);
    return new Expression.Invalid(tokens.span(token));
  }
}

package dev.cloudloom.grammar.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/**
 * Refuses a comma that may be meant as a decimal point, as in {@code noise(uv * 2,5)}, where both
 * readings could be valid. Only the brackets around the comma count, so no other line matters.
 */
record DecimalCommaCheck(Tokens tokens, SyntaxErrors problems) {
  private static final Pattern WHOLE = Pattern.compile("[0-9]+");
  private static final Pattern FRACTION = Pattern.compile("[0-9]+([eE][-+]?[0-9]+)?[fF]?");

  /** A constructor counts its components, so a wrong reading is an error there anyway. */
  private static final Pattern CONSTRUCTOR = Pattern.compile("[iub]?vec[2-4]|mat[2-4]");

  /** Checks a call's arguments, or with no callee an array's elements. */
  void check(String callee, ParserRuleContext list) {
    List<Token> tight = new ArrayList<>();
    for (int i = 0; i < list.getChildCount(); i++) {
      if (list.getChild(i) instanceof TerminalNode sign && isTightComma(sign.getSymbol())) {
        tight.add(sign.getSymbol());
      }
    }
    // One that is plainly a separator shows that these brackets are written without spaces.
    if (!tight.stream().allMatch(this::mayBeAPoint)) {
      return;
    }
    for (Token comma : tight) {
      Token whole = tokens.before(comma);
      String fraction = tokens.after(comma).getText();
      if (!CONSTRUCTOR.matcher(callee).matches() || fraction.matches("0[0-9]+")) {
        problems.report(
            whole,
            "`%s,%s` may be one number or two; a fraction is written `%1$s.%2$s`, and two numbers `%1$s, %2$s`"
                .formatted(whole.getText(), fraction));
      }
    }
  }

  private boolean isTightComma(Token token) {
    return token.getTokenIndex() >= 0
        && Tokens.is(token, ",")
        && touch(token, tokens.after(token))
        && !Tokens.is(tokens.after(token), ")", "]");
  }

  /** No number has two decimal points, so {@code 1,0,0} is three. */
  private boolean mayBeAPoint(Token comma) {
    return joinsDigits(comma) && !joinsDigits(tokens.after(tokens.after(comma)));
  }

  private boolean joinsDigits(Token comma) {
    Token left = tokens.before(comma);
    Token right = tokens.after(comma);
    return Tokens.is(comma, ",")
        && touch(left, comma)
        && touch(comma, right)
        && WHOLE.matcher(left.getText()).matches()
        && FRACTION.matcher(right.getText()).matches();
  }

  private static boolean touch(Token first, Token second) {
    return first.getStopIndex() + 1 == second.getStartIndex();
  }
}

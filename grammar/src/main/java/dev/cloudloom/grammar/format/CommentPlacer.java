package dev.cloudloom.grammar.format;

import dev.cloudloom.grammar.antlr.CloudLexer;
import dev.cloudloom.grammar.parse.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.antlr.v4.runtime.Token;

/**
 * Hands out a file's comments, each once and in order. The formatter asks at every token and every
 * place where a line may break, so none can be lost.
 */
final class CommentPlacer {
  /** What becomes of empty lines at a break. */
  enum Blanks {
    /** None is kept. */
    DROP,
    /** They are kept after a comment, but not straight after an opening brace. */
    TRIM,
    KEEP,
    /** The break has one, whether it was written or not. */
    ADD;

    /** The rule for the breaks that follow a comment on a line of its own. */
    Blanks afterComment() {
      return this == DROP ? DROP : KEEP;
    }
  }

  private final List<Token> tokens;

  /** Comments before this index have been handed out. */
  private int next;

  CommentPlacer(Tokens tokens) {
    this.tokens = tokens.all();
  }

  /** A token, after any comments that no break has taken. */
  Doc token(Token token) {
    var parts = new ArrayList<Doc>();
    for (Token comment : take(token, _ -> true)) {
      parts.add(
          isInline(comment, token)
              ? Doc.of(text(comment), Doc.SPACE)
              : Doc.of(remark("", comment), Doc.indent(Doc.HARD_LINE)));
    }
    parts.add(new Doc.Text(token.getText()));
    return Doc.of(parts);
  }

  /**
   * A break before a token, with the comments that end the line above and those on lines between.
   */
  Doc before(Token token, Doc line, Blanks blanks) {
    List<Token> comments = take(token, comment -> !isInline(comment, token));
    boolean ownLines =
        comments.size() > 1 || (comments.size() == 1 && !trails(comments.getFirst()));
    return Doc.of(
        lines(comments, blanks),
        blank(firstFrom(token), ownLines ? blanks.afterComment() : blanks),
        comments.isEmpty() ? line : Doc.HARD_LINE);
  }

  /** The comments before a closing bracket or the end of the file, without the break after them. */
  Doc last(Token closing, Blanks blanks) {
    return lines(take(closing, _ -> true), blanks);
  }

  /** The first comment may end the line above; each of the others gets a line. */
  private Doc lines(List<Token> comments, Blanks blanks) {
    var parts = new ArrayList<Doc>();
    Blanks atBreak = blanks;
    for (Token comment : comments) {
      if (parts.isEmpty() && trails(comment)) {
        parts.add(remark(" ", comment));
      } else {
        parts.add(Doc.of(blank(comment, atBreak), Doc.HARD_LINE, remark("", comment)));
        atBreak = blanks.afterComment();
      }
    }
    return Doc.of(parts);
  }

  /** Takes the comments before a token, up to the first that is not wanted. */
  private List<Token> take(Token token, Predicate<Token> wanted) {
    var comments = new ArrayList<Token>();
    for (; next < token.getTokenIndex(); next++) {
      Token candidate = tokens.get(next);
      if (candidate.getChannel() == Token.HIDDEN_CHANNEL) {
        if (!wanted.test(candidate)) {
          break;
        }
        comments.add(candidate);
      }
    }
    return comments;
  }

  /** The token itself, or the inline comment that starts its line. */
  private Token firstFrom(Token token) {
    return tokens.get(Math.min(next, token.getTokenIndex()));
  }

  private Doc blank(Token token, Blanks blanks) {
    boolean written =
        token.getTokenIndex() > 0 && token.getLine() > Tokens.lastLine(previous(token)) + 1;
    return blanks == Blanks.ADD || (blanks == Blanks.KEEP && written) ? Doc.HARD_LINE : Doc.NOTHING;
  }

  private boolean trails(Token comment) {
    return comment.getTokenIndex() > 0 && Tokens.lastLine(previous(comment)) == comment.getLine();
  }

  private Token previous(Token token) {
    return tokens.get(token.getTokenIndex() - 1);
  }

  private static boolean isInline(Token comment, Token following) {
    return comment.getType() == CloudLexer.BLOCK_COMMENT
        && comment.getLine() == following.getLine();
  }

  private static Doc text(Token comment) {
    return new Doc.Text(comment.getText());
  }

  private static Doc remark(String lead, Token comment) {
    return new Doc.Remark(lead + comment.getText().stripTrailing());
  }
}

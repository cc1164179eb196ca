package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.antlr.CloudLexer;
import dev.cloudloom.grammar.antlr.CloudParser.NameContext;
import dev.cloudloom.grammar.syntax.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenFactory;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;
import org.jspecify.annotations.Nullable;

/** Every token of a source, comments included, and where each one stands. */
public final class Tokens {
  /** A syntax tree takes far more memory than its text, so a file's size is not limit enough. */
  static final int MOST = 500_000;

  private final Source source;
  private final CommonTokenStream stream;

  /** The char offset of each code point, which is what ANTLR counts; null when they are equal. */
  private final int @Nullable [] offsets;

  private final IntUnaryOperator originalOffsets;

  /** Those of the text as a patch leaves it, with their places in the text as it is. */
  Tokens(Source source, TextPatch patch) {
    this.source = source;
    originalOffsets = patch.originalOffsets();
    String text = patch.apply(source.text());
    int codePoints = text.codePointCount(0, text.length());
    offsets = codePoints == text.length() ? null : new int[codePoints + 1];
    for (int i = 1; offsets != null && i <= codePoints; i++) {
      offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
    }
    var lexer =
        new CloudLexer(CharStreams.fromString(text)) {
          private int count;

          @Override
          public Token nextToken() {
            return count++ > MOST ? emitEOF() : super.nextToken();
          }
        };
    // Copies each token's text once, where the default cuts it out again on every request.
    lexer.setTokenFactory(new CommonTokenFactory(true));
    stream = new CommonTokenStream(lexer);
    stream.fill();
  }

  /** In the order of the text; the last is the end of the file, or of one too long to read. */
  public List<Token> all() {
    return stream.getTokens();
  }

  /** The line on which a token ends. */
  public static int lastLine(Token token) {
    return token.getType() == CloudLexer.BLOCK_COMMENT
        ? token.getLine() + (int) token.getText().chars().filter(c -> c == '\n').count()
        : token.getLine();
  }

  Source source() {
    return source;
  }

  CommonTokenStream stream() {
    return stream;
  }

  /** The first token that is not a comment. */
  Token first() {
    return from(0);
  }

  /** The next token that is not a comment, or the end of the file. */
  Token after(Token token) {
    return token.getType() == Token.EOF ? token : from(token.getTokenIndex() + 1);
  }

  /** The last token before this one that is not a comment, or this one if it is the first. */
  Token before(Token token) {
    for (int i = token.getTokenIndex() - 1; i >= 0; i--) {
      if (stream.get(i).getChannel() == Token.DEFAULT_CHANNEL) {
        return stream.get(i);
      }
    }
    return token;
  }

  boolean startsLine(Token token) {
    Token before = before(token);
    return before.equals(token) || before.getLine() < token.getLine();
  }

  /** Has the parser skip a token, as it does a comment. */
  static void hide(Token token) {
    ((WritableToken) token).setChannel(Token.HIDDEN_CHANNEL);
  }

  /** Adds a closing brace of no width after each of these tokens, which are in order. */
  void addClosingBraces(List<Token> lasts) {
    int type = new CloudLexer(CharStreams.fromString("}")).nextToken().getType();
    var pending = new ArrayDeque<>(lasts);
    List<Token> mended = new ArrayList<>();
    for (Token token : all()) {
      mended.add(token);
      while (token.equals(pending.peek())) {
        var brace = new CommonToken(pending.remove());
        brace.setType(type);
        brace.setText("}");
        brace.setStartIndex(token.getStopIndex() + 1);
        mended.add(brace);
      }
    }
    all().clear();
    for (Token token : mended) {
      ((WritableToken) token).setTokenIndex(all().size());
      all().add(token);
    }
  }

  /** Whether a token is a name or a keyword, which may serve as one. */
  static boolean isWord(Token token) {
    String keyword = CloudLexer.VOCABULARY.getLiteralName(token.getType());
    return token.getType() == CloudLexer.NAME
        || (keyword != null
            && Character.isLetter(keyword.charAt(1))
            && !is(token, "true", "false"));
  }

  static boolean is(Token token, String... texts) {
    return Arrays.asList(texts).contains(token.getText());
  }

  Span span(Token token) {
    return new Span(source, offset(token.getStartIndex()), offset(token.getStopIndex() + 1));
  }

  Span span(ParserRuleContext rule) {
    return span(rule.start).to(span(rule.stop));
  }

  Name name(NameContext name) {
    return new Name(name.start.getText(), span(name.start));
  }

  /** The {@code ///} lines before a declaration. A row of slashes is only decoration. */
  String doc(ParserRuleContext rule) {
    var doc = new StringJoiner("\n");
    // Which side of a comma a comment is on makes no difference, so the formatter may move it.
    Token last = is(before(rule.start), ",") ? before(before(rule.start)) : before(rule.start);
    for (int i = last.getTokenIndex() + 1; i < rule.start.getTokenIndex(); i++) {
      String comment = stream.get(i).getText();
      if (comment.startsWith("///") && !comment.startsWith("////")) {
        doc.add(comment.substring(3).strip());
      }
    }
    return doc.toString();
  }

  private Token from(int index) {
    int at = index;
    while (stream.get(at).getChannel() != Token.DEFAULT_CHANNEL) {
      at++;
    }
    return stream.get(at);
  }

  private int offset(int codePoint) {
    return originalOffsets.applyAsInt(offsets == null ? codePoint : offsets[codePoint]);
  }
}

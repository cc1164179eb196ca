package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.grammar.antlr.CloudParser;
import dev.cloudloom.grammar.antlr.CloudParser.BodyContext;
import dev.cloudloom.grammar.antlr.CloudParser.ExpressionContext;
import dev.cloudloom.grammar.antlr.CloudParser.FileContext;
import dev.cloudloom.grammar.antlr.CloudParser.LoneExpressionContext;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Expression;
import java.util.List;
import org.antlr.v4.runtime.atn.PredictionMode;

/** Reads {@code .cloud} text. */
public final class Parser {
  /** The parser calls itself for each level, so this keeps it well inside any thread's stack. */
  private static final int DEEPEST = 200;

  private final Tokens tokens;
  private final SyntaxErrors problems;
  private final TokenChecks screening;

  private Parser(Source source) {
    this(source, new TextPatch());
  }

  private Parser(Source source, TextPatch patch) {
    tokens = new Tokens(source, patch);
    problems = new SyntaxErrors(tokens);
    screening = new TokenChecks(tokens, problems);
  }

  /** A file with nothing left out, for tools that write it back. */
  public record Concrete(Tokens tokens, FileContext file) {}

  /** Reads a file, going on past its errors. */
  public static Parsed parse(Source source) {
    return parse(source, new TextPatch());
  }

  /** Reads a file as a patch would leave it. Every span is still a place in the file as it is. */
  public static Parsed parse(Source source, TextPatch patch) {
    var parser = new Parser(source, patch);
    try {
      CloudFile file = parser.builder().file(parser.file(), parser.screening.declaredVersion());
      return new Parsed(file, parser.problems.list(), parser.problems.complete());
    } catch (InputException e) {
      CloudFile empty =
          new CloudFile(source, parser.screening.declaredVersion(), List.of(), List.of(), null);
      return new Parsed(empty, e.diagnostics(), false);
    }
  }

  /** Throws {@link InputException} for a file of a newer version, and for no other fault. */
  public static void refuseNewer(Source source) {
    new Parser(source).screening.refuseNewer();
  }

  /** Reads a source that is one expression, or throws {@link InputException}. */
  public static Expression expression(Source source) {
    var parser = new Parser(source);
    parser.screening.characters();
    new BraceMatcher(parser.tokens, parser.problems).pair();
    LoneExpressionContext lone = parser.antlr().loneExpression();
    parser.refuseProblems();
    Expression value = parser.builder().expression(lone.expression());
    parser.refuseProblems();
    return value;
  }

  /** Reads a file down to its comments, or throws {@link InputException}. */
  public static Concrete concrete(Source source) {
    var parser = new Parser(source);
    FileContext file = parser.file();
    // For the errors that only building finds.
    parser.builder().file(file, parser.screening.declaredVersion());
    parser.refuseProblems();
    return new Concrete(parser.tokens, file);
  }

  private FileContext file() {
    screening.version();
    screening.characters();
    new BraceMatcher(tokens, problems).pair();
    return antlr().file();
  }

  private TreeBuilder builder() {
    return new TreeBuilder(tokens, problems);
  }

  private void refuseProblems() {
    if (!problems.isEmpty()) {
      throw new InputException(problems.list());
    }
  }

  private CloudParser antlr() {
    CloudParser parser = new CloudParser(tokens.stream());
    parser.addParseListener(
        new DepthLimit(
            DEEPEST,
            rule -> rule instanceof ExpressionContext || rule instanceof BodyContext,
            () ->
                problems.fatal(
                    parser.getCurrentToken(),
                    "this is nested more than "
                        + DEEPEST
                        + " deep; give the inner parts names of their own")));
    // The grammar has no decision that needs the call stack, so full LL would only cost time.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    parser.setErrorHandler(new ErrorRecovery(tokens, problems));
    tokens.stream().seek(0); // past any token that screening hid
    return parser;
  }
}

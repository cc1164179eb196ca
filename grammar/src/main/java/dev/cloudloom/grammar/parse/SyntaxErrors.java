package dev.cloudloom.grammar.parse;

import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.antlr.v4.runtime.Token;

/** The syntax errors of a source. A line keeps only its first, since the rest tend to follow. */
final class SyntaxErrors {
  private final Tokens tokens;
  private final SortedMap<Integer, Diagnostic> byLine = new TreeMap<>();
  private boolean complete = true;

  SyntaxErrors(Tokens tokens) {
    this.tokens = tokens;
  }

  void report(Token at, String message) {
    byLine.putIfAbsent(at.getLine(), new Diagnostic(tokens.span(at), message));
  }

  /** Notes that the tree will lack a declaration, or hold only the start of one. */
  void lostDeclaration() {
    complete = false;
  }

  boolean complete() {
    return complete;
  }

  boolean isEmpty() {
    return byLine.isEmpty();
  }

  List<Diagnostic> list() {
    return List.copyOf(byLine.values());
  }

  /** Reports a problem past which nothing can be read, and gives the exception to throw. */
  InputException fatal(Token at, String message) {
    report(at, message);
    return new InputException(list());
  }
}

package dev.cloudloom.grammar.syntax;

import dev.cloudloom.grammar.Span;

/**
 * The number on a file's first line. Every version has the same grammar; the compiler's migration
 * holds how their meanings differ.
 */
public record FormatVersion(int number, Span span) {
  public static final int CURRENT = 2;

  /** The first line of a new file. */
  public static final String LINE = "cloudloom " + CURRENT;

  public boolean isCurrent() {
    return number == CURRENT;
  }
}

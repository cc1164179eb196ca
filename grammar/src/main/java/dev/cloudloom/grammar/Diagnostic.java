package dev.cloudloom.grammar;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One problem in a user's input.
 *
 * @param span where it is, or null when it has no place in a source
 * @param message the cause and what to do about it
 */
public record Diagnostic(@Nullable Span span, String message) {
  /** How many characters of a long line are shown on each side of the problem. */
  private static final int CONTEXT = 100;

  private static final int MOST_PRINTED = 100;

  /** Prints problems one under another, and counts those too many to read. */
  public static String print(List<Diagnostic> diagnostics) {
    var text = new StringJoiner("\n");
    diagnostics.stream().limit(MOST_PRINTED).forEach(each -> text.add(each.toString()));
    if (diagnostics.size() > MOST_PRINTED) {
      text.add("... and " + (diagnostics.size() - MOST_PRINTED) + " more");
    }
    return text.toString();
  }

  /** {@code file:line:column: message}, then the line, then a caret under the place. */
  @Override
  public String toString() {
    if (span == null) {
      return message;
    }
    String text = span.source().text();
    int from = Math.max(span.lineStart(), span.start() - CONTEXT);
    int to = Math.min(span.lineEnd(), span.start() + CONTEXT);
    String before =
        (from > span.lineStart() ? "..." : "") + visible(text.substring(from, span.start()));
    String after = visible(text.substring(span.start(), to)) + (to < span.lineEnd() ? "..." : "");
    String indent = " ".repeat(before.codePointCount(0, before.length()));
    return span + ": " + message + "\n" + (before + after).stripTrailing() + "\n" + indent + "^";
  }

  /** Tabs would move the caret, and other control characters could drive the terminal. */
  private static String visible(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}

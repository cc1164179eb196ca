package dev.cloudloom.grammar;

import java.util.Locale;
import java.util.regex.Pattern;

/** Names what word processors, keyboards and merges leave in a file, whatever its language. */
public final class CommonMistakes {
  public static final String CONFLICT =
      "this is a git conflict marker; keep one side of the conflict and delete the markers";

  private static final String MARKER = "<<<<<<<";
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[0-9],[0-9]");

  private CommonMistakes() {}

  /** Throws {@link InputException} at the first conflict marker, if there is one. */
  public static void refuseConflict(Source source) {
    int start = ("\n" + source.text()).indexOf("\n" + MARKER);
    if (start >= 0) {
      throw new InputException(new Span(source, start, start + MARKER.length()), CONFLICT);
    }
  }

  /** The message for a character that has no place in code. */
  public static String character(int c) {
    String shown = "`" + Character.toString(c) + "`";
    return switch (c) {
      case '“', '”', '„', '‘', '’', '«', '»' ->
          shown + " is a typographic quote; use a straight `\"`";
      case '−', '–', '—' -> shown + " is a typographic dash; use a plain `-`";
      default ->
          Character.isIdentifierIgnorable(c)
                  || Character.isISOControl(c)
                  || Character.isSpaceChar(c)
              ? String.format(
                  Locale.ROOT, "there is an invisible character here (U+%04X); delete it", c)
              : shown + " means nothing here; remove it";
    };
  }

  /** The end of a message about text that has or touches a comma between digits; else empty. */
  public static String decimalComma(Span span) {
    String text = span.source().text();
    return decimalComma(
        text.substring(Math.max(span.start() - 2, 0), Math.min(span.end() + 1, text.length())));
  }

  /** The same for a whole text. */
  public static String decimalComma(String text) {
    return DECIMAL_COMMA.matcher(text).find()
        ? "; a fraction is written with a point, like `0.5`"
        : "";
  }
}

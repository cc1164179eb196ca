package dev.cloudloom.importer.syntax;

import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Hands out a shader's comments, each once and in order. */
final class CommentQueue {
  private static final Pattern MARKS =
      Pattern.compile("^\\s*+(?:/[/*]++|\\*++(?!/))?\\s?|\\*++/.*");

  private final List<Preprocessed.Remark> remarks;
  private int next;

  CommentQueue(List<Preprocessed.Remark> remarks) {
    this.remarks = remarks;
  }

  /** A comment's lines, without its marks or the empty lines around it. */
  static List<String> lines(String comment) {
    return comment
        .lines()
        .map(line -> MARKS.matcher(line).replaceAll("").replaceAll("\\p{Cc}", " ").stripTrailing())
        .collect(Collectors.joining("\n"))
        .strip()
        .lines()
        .toList();
  }

  /** Those before a piece. */
  List<String> before(int piece) {
    return take(remark -> remark.before() <= piece);
  }

  /** Those before a piece, and those that end its line. */
  List<String> through(int piece) {
    return take(it -> it.before() <= piece || (it.before() == piece + 1 && endsALine(it.span())));
  }

  /** Those before a declaration, but for the ones directly above it. */
  List<String> apartFrom(int piece, Span declaration) {
    int end = next;
    while (end < remarks.size() && remarks.get(end).before() <= piece) {
      end++;
    }
    int last = end;
    for (Span below = declaration; end > next && touches(remarks.get(end - 1).span(), below); ) {
      below = remarks.get(--end).span();
    }
    // What opens a file is about the whole of it, as a licence is.
    int stop = piece == 0 && end == 0 ? last : end;
    return take(_ -> next < stop);
  }

  private List<String> take(Predicate<Preprocessed.Remark> wanted) {
    List<String> lines = new ArrayList<>();
    for (; next < remarks.size() && wanted.test(remarks.get(next)); next++) {
      lines.addAll(lines(remarks.get(next).span().text()));
    }
    return lines;
  }

  private static boolean endsALine(Span comment) {
    String text = comment.source().text();
    int at = comment.start();
    while (at > 0 && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')) {
      at--;
    }
    return at > 0 && text.charAt(at - 1) != '\n';
  }

  private static boolean touches(Span above, Span below) {
    return above.source().name().equals(below.source().name())
        && above.end() <= below.start()
        && above
            .source()
            .text()
            .substring(above.end(), below.start())
            .matches("[ \\t]*\\n?[ \\t]*");
  }
}

package dev.cloudloom.graph;

import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Replacements in one text, all at the offsets that it has now. They may touch but not overlap.
 * Insertions at one offset keep their order.
 */
public final class TextPatch {
  private record Change(int start, int end, String text) {}

  private final List<Change> changes = new ArrayList<>();

  public void replace(Span span, String text) {
    replace(span.start(), span.end(), text);
  }

  public void replace(int start, int end, String text) {
    changes.add(new Change(start, end, text));
  }

  public void insert(int at, String text) {
    replace(at, at, text);
  }

  public void remove(int start, int end) {
    replace(start, end, "");
  }

  public boolean isEmpty() {
    return changes.isEmpty();
  }

  public String apply(String text) {
    return apply(text, 0, text.length());
  }

  /** What a span becomes. Changes outside it are left out. */
  public String applyWithin(Span span) {
    return apply(span.source().text(), span.start(), span.end());
  }

  private String apply(String text, int from, int to) {
    changes.sort(Comparator.comparingInt(Change::start).thenComparingInt(Change::end));
    var result = new StringBuilder(to - from);
    int done = from;
    for (Change change : changes) {
      if (change.start >= from && change.end <= to) {
        result.append(text, done, change.start).append(change.text);
        done = change.end;
      }
    }
    return result.append(text, done, to).toString();
  }
}

package dev.cloudloom.grammar;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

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

  /**
   * Takes an offset in the changed text to where it is now. All of a replacement is at the start of
   * what it replaces.
   */
  public IntUnaryOperator originalOffsets() {
    sort();
    NavigableMap<Integer, Change> byNewStart = new TreeMap<>();
    int growth = 0;
    for (Change change : changes) {
      byNewStart.put(change.start + growth, change);
      growth += change.text.length() - (change.end - change.start);
    }
    return offset -> {
      Map.Entry<Integer, Change> last = byNewStart.floorEntry(offset);
      if (last == null) {
        return offset;
      }
      int past = offset - last.getKey() - last.getValue().text.length();
      return past < 0 ? last.getValue().start : last.getValue().end + past;
    };
  }

  private void sort() {
    changes.sort(Comparator.comparingInt(Change::start).thenComparingInt(Change::end));
  }

  private String apply(String text, int from, int to) {
    sort();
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

package dev.cloudloom.export;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes text back with the byte order mark and the line ends that its file had. */
public final class LineEnds {
  private static final Pattern LINE = Pattern.compile("\\G([^\\r\\n]*)(\\r\\n|\\r|\\n)");

  private LineEnds() {}

  /** A line that the original has keeps its own ending, and a new one ends as most do. */
  public static byte[] like(byte[] original, String text) {
    String old = new String(original, StandardCharsets.UTF_8);
    String mark = old.startsWith("\uFEFF") ? "\uFEFF" : "";
    Map<String, Deque<String>> endings = new HashMap<>();
    Map<String, Integer> counts = new TreeMap<>(Map.of("\n", 0));
    for (Matcher line = LINE.matcher(old.substring(mark.length())); line.find(); ) {
      endings.computeIfAbsent(line.group(1), _ -> new ArrayDeque<>()).add(line.group(2));
      counts.merge(line.group(2), 1, Integer::sum);
    }
    String usual = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    var result = new StringBuilder(mark);
    String[] lines = text.split("\n", -1);
    for (int i = 0; i < lines.length - 1; i++) {
      Deque<String> own = endings.get(lines[i]);
      result.append(lines[i]).append(own == null || own.isEmpty() ? usual : own.remove());
    }
    return result.append(lines[lines.length - 1]).toString().getBytes(StandardCharsets.UTF_8);
  }
}

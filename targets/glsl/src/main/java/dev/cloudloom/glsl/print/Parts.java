package dev.cloudloom.glsl.print;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every {@link Part} that a shader might need, each after those that it mentions. */
public final class Parts {
  private final List<Part> all;
  private final Map<String, Set<String>> wordsByText = new HashMap<>();

  Parts(List<Part> first) {
    all = new ArrayList<>(first);
  }

  void add(Part part) {
    all.add(part);
  }

  /** The parts that some texts need, however indirectly, each after those that it needs itself. */
  public List<Part> neededBy(String... texts) {
    Set<String> mentioned = new HashSet<>();
    for (String text : texts) {
      mentioned.addAll(wordsOf(text));
    }
    List<Part> needed = new ArrayList<>();
    for (Part part : all.reversed()) {
      if (mentioned.contains(part.name())) {
        needed.add(part);
        if (part instanceof Part.Definition definition) {
          mentioned.addAll(wordsOf(definition.text()));
        }
      }
    }
    return needed.reversed();
  }

  private Set<String> wordsOf(String text) {
    return wordsByText.computeIfAbsent(text, Parts::words);
  }

  /** The words of some code, its comments aside. */
  public static Set<String> words(String code) {
    Set<String> words = new HashSet<>();
    for (int start = 0, end; start < code.length(); start = Math.max(end, start + 1)) {
      end = start;
      while (end < code.length() && isWordPart(code.charAt(end))) {
        end++;
      }
      if (end > start) {
        words.add(code.substring(start, end));
      } else if (code.startsWith("//", start) || code.startsWith("/*", start)) {
        String closing = code.startsWith("//", start) ? "\n" : "*/";
        int at = code.indexOf(closing, start + 2);
        end = at < 0 ? code.length() : at + closing.length();
      }
    }
    return words;
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }
}

package dev.cloudloom.compiler.emit;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hands out identifiers that are legal in GLSL, Godot, JavaScript and Java, unique in their scope,
 * and as close as can be to what the graph says. Each is ASCII, starts with a letter, and has
 * neither two underscores in a row nor one at its end.
 */
public final class Names {
  /** WebGL 2 stops at 1,024 characters and Godot adds a prefix; nobody reads this far anyway. */
  private static final int LONGEST = 120;

  /** These first words belong to OpenGL and WebGL. */
  private static final Set<String> BARRED_STARTS = Set.of("gl", "GL", "webgl");

  private final Predicate<String> reserved;
  private final UnaryOperator<String> spelling;
  private final @Nullable Names outer;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  /**
   * An outermost scope.
   *
   * @param reserved the target's own words; it must let some numbered form of any word through, if
   *     only in lower case
   */
  public Names(Predicate<String> reserved) {
    this(reserved, UnaryOperator.identity());
  }

  /** The same for a target that has its own spelling of some identifiers. */
  public Names(Predicate<String> reserved, UnaryOperator<String> spelling) {
    this(reserved, spelling, null);
  }

  private Names(Predicate<String> reserved, UnaryOperator<String> spelling, @Nullable Names outer) {
    this.reserved = reserved;
    this.spelling = spelling;
    this.outer = outer;
  }

  /** A scope inside this one, which shadows none of its names. Name the outer things first. */
  public Names nested() {
    return new Names(reserved, spelling, this);
  }

  /** Whether {@link #fresh} would return this very text. */
  public boolean isFree(String name) {
    return name.equals(spelling.apply(legal(name))) && !reserved.test(name) && !isTaken(name);
  }

  /** Takes the {@link #legal} form of the hint, or else that with {@code _2}, {@code _3}... */
  public String fresh(String hint) {
    return fresh(hint, "_");
  }

  /** The same with another separator before the number: none suits camel case. */
  public String fresh(String hint, String separator) {
    String stem = spelling.apply(legal(hint));
    String name = isTaken(stem) || reserved.test(stem) ? numbered(stem, separator) : stem;
    taken.add(name);
    return name;
  }

  private String numbered(String stem, String separator) {
    if (reserved.test(stem) && reserved.test(stem + separator + 2)) {
      stem = stem.toLowerCase(Locale.ROOT);
    }
    String name = stem;
    while (isTaken(name) || reserved.test(name)) {
      name = spelling.apply(stem + separator + lastSuffix.merge(stem, 2, (last, _) -> last + 1));
    }
    return name;
  }

  private boolean isTaken(String name) {
    return taken.contains(name) || (outer != null && outer.isTaken(name));
  }

  /** The nearest identifier: accents go, and a letter of another script becomes its code. */
  public static String legal(String text) {
    if (isPlainlyLegal(text)) {
      return text;
    }
    StringBuilder ascii = new StringBuilder();
    String letters = Normalizer.normalize(text, Normalizer.Form.NFKD);
    for (int i = 0, c; i < letters.length(); i += Character.charCount(c)) {
      c = letters.codePointAt(i);
      if (c < 128) {
        ascii.append(Character.isLetterOrDigit(c) ? (char) c : '_');
      } else if (c == 'ß') {
        ascii.append("ss");
      } else if (Character.isLetterOrDigit(c)) {
        ascii.append("_u").append(Integer.toHexString(c)).append('_');
      }
    }
    ascii.setLength(Math.min(ascii.length(), LONGEST));
    List<String> words = new ArrayList<>(List.of(ascii.toString().split("_", -1)));
    words.removeIf(String::isEmpty);
    if (words.isEmpty()) {
      return "value";
    }
    String name = String.join("_", words);
    return Character.isDigit(name.charAt(0)) || BARRED_STARTS.contains(words.getFirst())
        ? "v" + name
        : name;
  }

  /** True of most names, and a large kernel asks for 100,000. */
  private static boolean isPlainlyLegal(String text) {
    boolean startsWord = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
      if (!letter && !(c == '_' && !startsWord) && !(c >= '0' && c <= '9' && i > 0)) {
        return false;
      }
      startsWord = c == '_';
    }
    int firstBreak = text.indexOf('_');
    return !startsWord
        && text.length() <= LONGEST
        && !BARRED_STARTS.contains(firstBreak < 0 ? text : text.substring(0, firstBreak));
  }

  /** {@code pixel_clouds} as {@code PixelClouds}. */
  public static String pascal(String text) {
    StringBuilder joined = new StringBuilder();
    for (String word : legal(text).split("_", -1)) {
      joined.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
    }
    return joined.toString();
  }

  /** {@code pixel_clouds} as {@code pixelClouds}. */
  public static String camel(String text) {
    String pascal = pascal(text);
    return Character.toLowerCase(pascal.charAt(0)) + pascal.substring(1);
  }

  /** {@code pixel_clouds} as {@code PIXEL_CLOUDS}. */
  public static String constant(String text) {
    return legal(text).toUpperCase(Locale.ROOT);
  }
}

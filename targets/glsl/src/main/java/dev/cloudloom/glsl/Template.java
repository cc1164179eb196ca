package dev.cloudloom.glsl;

import dev.cloudloom.grammar.Bundled;
import java.util.Map;
import java.util.regex.Pattern;

/** Host code that is kept in a resource, with <code>${name}</code> where a graph's parts go. */
public final class Template {
  private static final Pattern GAP = Pattern.compile("\\$\\{\\w+}");

  private Template() {}

  public static String read(String resource) {
    return Bundled.text(Template.class, resource);
  }

  /** Fills the gaps that are named. What goes in is not searched for more. */
  public static String fill(String resource, Map<String, String> parts) {
    // Gaps are at the odd places. A part can be megabytes, too long to quote as a replacement.
    String[] pieces = GAP.splitWithDelimiters(read(resource), -1);
    for (int i = 1; i < pieces.length; i += 2) {
      pieces[i] = parts.getOrDefault(pieces[i].substring(2, pieces[i].length() - 1), pieces[i]);
    }
    return String.join("", pieces);
  }
}

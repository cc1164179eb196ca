package dev.cloudloom.glsl;

import dev.cloudloom.grammar.Bundled;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Host code that is kept in a resource, with <code>${name}</code> where a graph's parts go. */
final class Template {
  private static final Pattern GAP = Pattern.compile("\\$\\{(\\w+)}");

  private Template() {}

  static String read(String resource) {
    return Bundled.text(Template.class, resource);
  }

  /** Fills the gaps that are named. What goes in is not searched for more. */
  static String fill(String resource, Map<String, String> parts) {
    return GAP.matcher(read(resource))
        .replaceAll(gap -> Matcher.quoteReplacement(parts.getOrDefault(gap.group(1), gap.group())));
  }
}

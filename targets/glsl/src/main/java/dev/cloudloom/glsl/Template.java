package dev.cloudloom.glsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Host code that is kept in a resource, with <code>${name}</code> where a graph's parts go. */
final class Template {
  private static final Pattern GAP = Pattern.compile("\\$\\{(\\w+)}");

  private Template() {}

  static String read(String resource) {
    try (InputStream in = Template.class.getResourceAsStream(resource)) {
      return new String(requireNonNull(in, resource).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fills the gaps that are named. What goes in is not searched for more. */
  static String fill(String resource, Map<String, String> parts) {
    return GAP.matcher(read(resource))
        .replaceAll(gap -> Matcher.quoteReplacement(parts.getOrDefault(gap.group(1), gap.group())));
  }
}

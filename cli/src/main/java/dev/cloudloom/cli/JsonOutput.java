package dev.cloudloom.cli;

import com.google.gson.GsonBuilder;
import java.util.regex.Pattern;

/** JSON for standard output. It is all ASCII, so it reads the same in any terminal's encoding. */
final class JsonOutput {
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\p{ASCII}]+");

  private JsonOutput() {}

  static String of(GsonBuilder format, Object value) {
    return NOT_ASCII
        .matcher(format.disableHtmlEscaping().create().toJson(value))
        .replaceAll(
            run -> {
              var escaped = new StringBuilder();
              run.group().chars().forEach(c -> escaped.append("\\\\u%04x".formatted(c)));
              return escaped.toString();
            });
  }
}

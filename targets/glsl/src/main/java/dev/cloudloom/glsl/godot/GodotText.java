package dev.cloudloom.glsl.godot;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code .tres} or {@code .tscn} file as its sections, whose values stay text. */
record GodotText(List<Section> sections) {
  /** A tag in square brackets, and the properties under it. */
  record Section(String tag, SequencedMap<String, String> properties) {
    boolean is(String kind) {
      return tag.startsWith("[" + kind + " ") || tag.equals("[" + kind + "]");
    }

    /** Empty if the tag has none of that name. */
    String attribute(String name) {
      Matcher found = Pattern.compile(" " + name + "=\"([^\"]*)\"").matcher(tag);
      return found.find() ? found.group(1) : "";
    }
  }

  /** Empty if the text is anything else, such as a file in the middle of a merge. */
  static Optional<GodotText> parse(String text) {
    List<Section> sections = new ArrayList<>();
    for (String statement : statements(text)) {
      int equals = statement.indexOf('=');
      if (statement.startsWith("[")) {
        sections.add(new Section(statement, new LinkedHashMap<>()));
      } else if (sections.isEmpty() || equals < 1) {
        return Optional.empty();
      } else {
        String value = statement.substring(equals + 1).strip();
        sections.getLast().properties().put(statement.substring(0, equals).strip(), value);
      }
    }
    GodotText parsed = new GodotText(sections);
    return sections.stream().anyMatch(GodotText::isMain) ? Optional.of(parsed) : Optional.empty();
  }

  /** Lines, joined while a string or a bracket is open, and without comments. */
  private static List<String> statements(String text) {
    List<String> statements = new ArrayList<>();
    StringBuilder statement = new StringBuilder();
    int depth = 0;
    boolean quoted = false;
    boolean escaped = false;
    boolean comment = false;
    String lines = text + "\n";
    for (int at = 0; at < lines.length(); at++) {
      char c = lines.charAt(at);
      comment = c != '\n' && (comment || (c == ';' && !quoted));
      if (c == '\n' && depth == 0 && !quoted) {
        statements.add(statement.toString().strip());
        statement.setLength(0);
      } else if (!comment) {
        statement.append(c);
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        depth += quoted ? 0 : "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
        // A texture's strings are megabytes of Base64, so one without escapes is copied whole.
        int end = quoted && c == '"' ? lines.indexOf('"', at + 1) : -1;
        if (end > 0 && lines.indexOf('\\', at, end) < 0) {
          statement.append(lines.substring(at + 1, end));
          at = end - 1;
        }
      }
    }
    statements.removeIf(String::isEmpty);
    // What was never closed has lost its end, and must not pass for a whole file.
    return statement.isEmpty() ? statements : List.of();
  }

  private static boolean isMain(Section section) {
    return section.is("resource") || section.is("node");
  }

  /** The resource itself, or a scene's root node. */
  Section main() {
    return sections.stream().filter(GodotText::isMain).findFirst().orElseThrow();
  }

  /** The other files that it refers to. */
  List<Section> links() {
    return sections.stream().filter(section -> section.is("ext_resource")).toList();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    boolean afterLink = false;
    for (Section section : sections) {
      boolean link = section.is("ext_resource");
      text.append(text.isEmpty() || (link && afterLink) ? "" : "\n").append(section.tag() + "\n");
      section.properties().forEach((key, value) -> text.append(key + " = " + value + "\n"));
      afterLink = link;
    }
    return text.toString();
  }
}

package dev.cloudloom.kernel.print;

import dev.cloudloom.grammar.Bundled;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The classes that are the same in every kernel. Each is a resource that compiles as it stands. */
final class FixedParts {
  /** What generated code must not hide: the parts' own names, and what a shader inherits. */
  static final Set<String> NAMES =
      Set.of(
          "floats",
          "ints",
          "firstColumn",
          "firstRow",
          "lastColumn",
          "lastRow",
          "any",
          "difference",
          "wantsArgb",
          "writeArgb",
          "writeRgba",
          "shade",
          "draw",
          "copyVector",
          "laneBits",
          "broadcast",
          "fromArray");

  static final List<String> TILE_EDGES =
      List.of("firstColumn", "firstRow", "lastColumn", "lastRow");

  private FixedParts() {}

  /** The class that tracks the lanes of a space. */
  static String tracker(Space.Kind kind) {
    return switch (kind) {
      case BANDS -> "Bands";
      case RUNS -> "Runs";
      case TAKEN -> "Packing";
      case LIVE -> "March";
      case UNIFORM, TILE, COLUMNS, ROWS ->
          throw new IllegalArgumentException(kind + " is the same in every tile");
    };
  }

  /** A file of one class, with the parts that it needs nested at its end. */
  static String nestedIn(String file, Plan plan, Flavour flavour) {
    Set<String> parts =
        new LinkedHashSet<>(
            List.of("Crew", "Target", "Tile", flavour.name().toLowerCase(Locale.ROOT) + "/Lanes"));
    plan.spaces().forEach(space -> parts.add(tracker(space.kind())));
    if (parts.contains("March")) {
      parts.add("Packing");
    }
    if (file.contains("Tables.")) {
      parts.add("Tables");
    }
    SortedSet<String> imports =
        new TreeSet<>(
            Comparator.comparing((String line) -> !line.startsWith("import static "))
                .thenComparing(Comparator.naturalOrder()));
    List<String> lines = withoutImports(file, imports);
    int start = lines.indexOf("/**");
    String heading = String.join("\n", lines.subList(0, start)).strip();
    lines.subList(0, start).clear();
    String closingBrace = lines.removeLast();
    for (String part : parts) {
      lines.add("");
      String code = String.join("\n", withoutImports(read(part), imports)).strip();
      code.replaceFirst("(?m)^(abstract |final )?class", "private static $0")
          .lines()
          .forEach(line -> lines.add(line.isEmpty() ? line : "  " + line));
    }
    lines.add(closingBrace);
    return String.join("\n\n", heading, String.join("\n", imports), String.join("\n", lines))
        + "\n";
  }

  private static List<String> withoutImports(String code, Set<String> imports) {
    List<String> rest = new ArrayList<>();
    code.lines().forEach(line -> (line.startsWith("import ") ? imports : rest).add(line));
    return rest;
  }

  private static String read(String part) {
    return Bundled.text(FixedParts.class, part + ".java");
  }
}

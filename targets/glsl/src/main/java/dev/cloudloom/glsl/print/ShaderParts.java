package dev.cloudloom.glsl.print;

import dev.cloudloom.shader.StagedProgram;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders, selects and counts lists of {@link Part}s. */
public final class ShaderParts {
  private ShaderParts() {}

  /** The same parts, each after those that it needs and otherwise in the order given. */
  static List<Part> sorted(List<Part> parts) {
    Map<String, Part> unplaced = new HashMap<>();
    parts.forEach(part -> unplaced.put(part.name(), part));
    List<Part> sorted = new ArrayList<>();
    parts.forEach(part -> moveWithNeeds(part.name(), unplaced, sorted));
    return sorted;
  }

  private static void moveWithNeeds(String name, Map<String, Part> from, List<Part> to) {
    Part part = from.remove(name);
    if (part != null) {
      part.needs().forEach(need -> moveWithNeeds(need, from, to));
      to.add(part);
    }
  }

  /** Of a {@link #sorted} list, the parts with some names and all that they need. */
  static List<Part> select(List<Part> all, Collection<String> names) {
    Set<String> wanted = new HashSet<>(names);
    List<Part> selected = new ArrayList<>();
    for (Part part : all.reversed()) {
      if (wanted.contains(part.name())) {
        selected.add(part);
        wanted.addAll(part.needs());
      }
    }
    return selected.reversed();
  }

  /** How many of a device's varying vectors they take. */
  public static int varyingSlots(List<Part> parts) {
    return parts.stream()
        .mapToInt(part -> part instanceof Part.Varying v ? StagedProgram.slots(v.type()) : 0)
        .sum();
  }
}

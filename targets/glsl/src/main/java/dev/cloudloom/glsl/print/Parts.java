package dev.cloudloom.glsl.print;

import dev.cloudloom.shader.StagedProgram;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Questions about lists of {@link Part}s, in which each comes after those that it needs. */
public final class Parts {
  private Parts() {}

  /** Those with some names, and all that they need in turn, in the order of the list. */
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

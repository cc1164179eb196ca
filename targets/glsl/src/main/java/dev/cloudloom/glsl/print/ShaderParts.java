package dev.cloudloom.glsl.print;

import dev.cloudloom.shader.StagedProgram;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders, selects and counts lists of {@link ShaderPart}s. */
public final class ShaderParts {
  private ShaderParts() {}

  /** The same parts, each after those that it needs and otherwise in the order given. */
  static List<ShaderPart> sorted(List<ShaderPart> parts) {
    Map<String, ShaderPart> unplaced = new HashMap<>();
    parts.forEach(part -> unplaced.put(part.name(), part));
    List<ShaderPart> sorted = new ArrayList<>();
    parts.forEach(part -> moveWithNeeds(part.name(), unplaced, sorted));
    return sorted;
  }

  private static void moveWithNeeds(
      String name, Map<String, ShaderPart> from, List<ShaderPart> to) {
    ShaderPart part = from.remove(name);
    if (part != null) {
      part.needs().forEach(need -> moveWithNeeds(need, from, to));
      to.add(part);
    }
  }

  /** Of a {@link #sorted} list, the parts with some names and all that they need. */
  static List<ShaderPart> select(List<ShaderPart> all, Collection<String> names) {
    Set<String> wanted = new HashSet<>(names);
    List<ShaderPart> selected = new ArrayList<>();
    for (ShaderPart part : all.reversed()) {
      if (wanted.contains(part.name())) {
        selected.add(part);
        wanted.addAll(part.needs());
      }
    }
    return selected.reversed();
  }

  /** How many of a device's varying vectors they take. */
  public static int varyingSlots(List<ShaderPart> parts) {
    return parts.stream()
        .mapToInt(part -> part instanceof ShaderPart.Varying v ? StagedProgram.slots(v.type()) : 0)
        .sum();
  }
}

package dev.cloudloom.glsl.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.glsl.godot.GodotText.TagSection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;

/**
 * Tells a user's edits to a resource or scene from Godot's own. Godot rewrites every line of a file
 * that it saves, so other bytes need not mean an edit. The file's {@link GodotStamp} decides.
 */
public final class GodotEdits {
  /** What to do with a file that is not byte for byte as it was generated. */
  public sealed interface Verdict {}

  /**
   * Give it this text, which loses none of the user's changes.
   *
   * @param remarks what was kept, and which of the user's values no longer have an effect
   */
  public record Updated(String text, List<String> remarks) implements Verdict {}

  /**
   * It has changes that cannot be merged.
   *
   * @param behind whether the graph now generates something else than the user started from
   */
  public record Kept(boolean behind) implements Verdict {}

  /** It is someone else's file, or another type of resource, or damaged. */
  public record Unrelated() implements Verdict {}

  private GodotEdits() {}

  /** Whether a generated file is of the kind that Godot saves again. */
  public static boolean isStamped(String name, byte[] generated) {
    return (name.endsWith(".tres") || name.endsWith(".tscn"))
        && new String(generated, UTF_8).contains("\n" + GodotStamp.KEY + " = ");
  }

  /** Adds the stamp to a file whose last section is its main one. */
  public static String stamp(String text) {
    GodotStamp stamp = GodotStamp.of(GodotText.parse(text).orElseThrow());
    return text + GodotStamp.KEY + " = " + stamp.value() + "\n";
  }

  public static Verdict update(String present, String generated) {
    GodotText fresh = GodotText.parse(generated).orElseThrow();
    GodotText mine = GodotText.parse(present).orElse(null);
    if (mine == null) {
      // A slip in an edit, or a merge conflict, leaves the stamp in a file that does not parse.
      return present.contains(GodotStamp.KEY) && present.contains(kindOf(fresh))
          ? new Kept(!present.contains(GodotStamp.in(fresh).value()))
          : new Unrelated();
    }
    if (!mine.main().properties().containsKey(GodotStamp.KEY)
        || !family(mine).equals(family(fresh))) {
      return new Unrelated();
    }
    GodotStamp base = GodotStamp.in(mine);
    if (base.matches(mine) && !mine.hasUsersComments()) {
      return new Updated(withIdOf(mine, generated), List.of());
    }
    boolean behind = !base.equals(GodotStamp.in(fresh));
    return switch (family(fresh)) {
      case "ShaderMaterial" -> {
        String before = mine.toString();
        List<String> remarks = MaterialMerge.merge(mine, fresh);
        yield new Updated(mine.toString().equals(before) ? present : mine.toString(), remarks);
      }
      // Godot can save a texture again, but has nothing with which to change one.
      case "texture" ->
          mine.hasComments() ? new Kept(behind) : new Updated(withIdOf(mine, generated), List.of());
      default ->
          isOnlyResaved(mine, fresh)
              ? new Updated(behind ? withIdOf(mine, generated) : present, List.of())
              : new Kept(behind);
    };
  }

  private static String kindOf(GodotText file) {
    String type = file.sections().getFirst().attribute("type");
    return type.isEmpty() ? "[gd_scene" : "type=\"" + type + "\"";
  }

  /** A resource's type, with all textures as one. Empty for a scene. */
  private static String family(GodotText file) {
    String type = file.sections().getFirst().attribute("type");
    return type.contains("Texture") ? "texture" : type;
  }

  /** Whether replacing a scene or a sheet's frames would lose nothing but Godot's spelling. */
  private static boolean isOnlyResaved(GodotText mine, GodotText fresh) {
    GodotStamp base = GodotStamp.in(mine);
    // The stamp has an entry for the whole file, and the file a property for the stamp.
    return !mine.hasUsersComments()
        && mine.main().properties().size() == base.checksums().size()
        && mine.main().properties().keySet().stream()
            .allMatch(key -> key.equals(GodotStamp.KEY) || base.matches(mine, key))
        && unstampedParts(mine).equals(unstampedParts(fresh));
  }

  /** Nodes, connections and embedded resources. The stamp covers a sheet's frames. */
  private static List<String> unstampedParts(GodotText file) {
    return file.sections().stream()
        .skip(1)
        .filter(part -> !part.is("ext_resource") && !part.attribute("type").equals("AtlasTexture"))
        .map(part -> normalised(file, part))
        .sorted()
        .toList();
  }

  private static String normalised(GodotText file, TagSection section) {
    Map<String, String> values = new TreeMap<>();
    if (!section.equals(file.main())) {
      section
          .properties()
          .forEach((key, value) -> values.put(key, GodotStamp.checksum(file, value)));
    }
    return section.tag().replaceFirst(" unique_id=\\d+", "") + values;
  }

  /** Once Godot has given a file an id, the scenes that use it know it by that. */
  private static String withIdOf(GodotText mine, String generated) {
    String id = mine.sections().getFirst().attribute("uid");
    return id.isEmpty()
        ? generated
        : generated.replaceFirst("]", Matcher.quoteReplacement(" uid=\"" + id + "\"]"));
  }
}

package dev.cloudloom.glsl.godot;

import dev.cloudloom.glsl.godot.GodotText.TagSection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A three-way merge of a material: the stamp is the base, and the user's changes win.
 *
 * <pre>
 * generated before    the user's file    generated now    result
 * cover = 0.5         cover = 0.8        cover = 0.4      cover = 0.8
 * speed = 1.0         speed = 1.0        speed = 2.0      speed = 2.0
 * </pre>
 */
final class MaterialMerge {
  private static final String PRIORITY = "render_priority";
  private static final Pattern PARAMETER_PREFIX =
      Pattern.compile("^(shader_parameter/|metadata/(instance|global)_)");

  private final GodotText mine;
  private final GodotText fresh;
  private final GodotStamp base;
  private final List<String> remarks = new ArrayList<>();

  private MaterialMerge(GodotText mine, GodotText fresh) {
    this.mine = mine;
    this.fresh = fresh;
    this.base = GodotStamp.in(mine);
  }

  /** Changes {@code mine}, and says what it kept. */
  static List<String> merge(GodotText mine, GodotText fresh) {
    var merge = new MaterialMerge(mine, fresh);
    merge.run();
    return merge.remarks;
  }

  private void run() {
    Map<String, String> properties = mine.main().properties();
    Map<String, String> wanted = fresh.main().properties();
    GodotStamp stamp = GodotStamp.in(fresh);
    List<String> kept = new ArrayList<>();
    for (Map.Entry<String, String> own : new LinkedHashMap<>(properties).entrySet()) {
      String key = own.getKey();
      String before = base.checksums().get(key);
      String now = wanted.get(key);
      if (before == null) {
        if (isUsersAddition(key, own.getValue())) {
          kept.add(name(key));
        } else if (now != null && key.equals(PRIORITY)) {
          properties.put(key, now);
        }
      } else if (base.matches(mine, key)) {
        if (now == null) {
          properties.remove(key);
        } else if (!stamp.matches(mine, key)) {
          properties.put(key, withLinks(now));
        }
      } else if (now == null) {
        // Its checksum stays, so it is named until the user moves the value or deletes it.
        stamp.checksums().put(key, before);
        remarkUnused(key, own.getValue(), "the graph no longer has that parameter");
      } else if (!type(now).equals(type(own.getValue()))) {
        remarkUnused(key, own.getValue(), "the parameter now has another type");
      } else {
        kept.add(name(key));
      }
    }
    wanted.forEach((key, value) -> properties.computeIfAbsent(key, _ -> withLinks(value)));
    properties.put(GodotStamp.KEY, stamp.value());
    String text = mine.toString();
    mine.sections().removeAll(mine.links().stream().filter(l -> !mentions(text, l)).toList());
    if (mine.hasUsersComments()) {
      kept.add("comments");
    }
    if (!kept.isEmpty()) {
      remarks.addFirst("kept your " + String.join(", ", kept));
    }
  }

  /** When Godot saves a material, it adds its priority and every uniform of the shader. */
  private static boolean isUsersAddition(String key, String value) {
    return !key.equals(GodotStamp.KEY)
        && !key.startsWith("shader_parameter/")
        && !(key.equals(PRIORITY) && value.equals("0"));
  }

  private void remarkUnused(String key, String value, String reason) {
    remarks.add("your value " + value + " for " + name(key) + " is out of use: " + reason);
  }

  private static String name(String key) {
    return "`" + PARAMETER_PREFIX.matcher(key).replaceFirst("") + "`";
  }

  /** A constructor's name, or a word for all numbers, all booleans or all resources. */
  private static String type(String value) {
    return value
        .replaceFirst("(?s)\\(.*", "")
        .replaceFirst("^(-?[\\d.].*|-?inf.*|nan)$", "number")
        .replaceFirst("^(true|false)$", "boolean")
        .replaceFirst("^(ExtResource|SubResource|null)$", "resource");
  }

  private static boolean mentions(String text, TagSection link) {
    return GodotText.LINK
        .matcher(text)
        .results()
        .anyMatch(found -> found.group(1).equals(link.attribute("id")));
  }

  /** Brings a fresh value's links into the user's file, under ids that are free there. */
  private String withLinks(String freshValue) {
    return GodotText.LINK.matcher(freshValue).replaceAll(link -> adopt(link.group(1)));
  }

  private String adopt(String freshId) {
    TagSection link = fresh.link(freshId).orElseThrow();
    String id = "cloudloom_" + GodotStamp.checksum(link.attribute("path"));
    if (mine.link(id).isEmpty()) {
      String tag = link.tag().replace(" id=\"" + freshId + "\"", " id=\"" + id + "\"");
      mine.sections()
          .add(1 + mine.links().size(), new TagSection(tag, new LinkedHashMap<>(), List.of()));
    }
    return "ExtResource(\"" + id + "\")";
  }
}

package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.ExportText;
import java.util.HashMap;
import java.util.Map;

/** Writes a resource, or a scene of one node, in Godot's text format. Paths are relative. */
final class GodotFile {
  private final String header;
  private final String main;
  private final Map<String, String> ids = new HashMap<>();
  private final StringBuilder links = new StringBuilder();
  private final StringBuilder embedded = new StringBuilder();
  private final StringBuilder properties = new StringBuilder();

  private GodotFile(Program program, String tag, String main) {
    this.header = tag + "\n; " + ExportText.origin(program) + "\n";
    this.main = main;
  }

  /** Format 4 is the first that has bytes in Base64. */
  static GodotFile resource(Program program, String type) {
    return new GodotFile(program, "[gd_resource type=\"" + type + "\" format=4]", "[resource]");
  }

  static GodotFile scene(Program program, String type) {
    String node = "[node name=\"%s\" type=\"%s\"]".formatted(Names.pascal(program.name()), type);
    return new GodotFile(program, "[gd_scene format=3]", node);
  }

  /** A reference to a file beside this one. */
  String link(String type, String file) {
    if (!ids.containsKey(file)) {
      ids.put(file, String.valueOf(ids.size() + 1));
      links.append(
          "[ext_resource type=\"%s\" path=\"%s\" id=\"%s\"]\n".formatted(type, file, ids.size()));
    }
    return "ExtResource(\"" + ids.get(file) + "\")";
  }

  /** A reference to a new resource inside this file. */
  String embed(String type, String id, String lines) {
    embedded.append("\n[sub_resource type=\"%s\" id=\"%s\"]\n".formatted(type, id)).append(lines);
    return "SubResource(\"" + id + "\")";
  }

  void set(String property, String value) {
    properties.append(property).append(" = ").append(value).append('\n');
  }

  String text() {
    return GodotEdits.stamp(
        header
            + (links.isEmpty() ? "" : "\n")
            + links
            + embedded
            + "\n"
            + main
            + "\n"
            + properties);
  }
}

package dev.cloudloom.glsl;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Preset;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.glsl.print.Syntax;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.StringJoiner;

/**
 * What a Godot shader cannot say by itself, in Godot's text formats: a material for the defaults
 * and for each preset, and the project settings of the globals. Images are embedded as raw pixels,
 * so no importer can compress them.
 */
final class GodotResources {
  private final Program program;
  private final Map<Parameter, String> names;

  GodotResources(Program program, Map<Parameter, String> names) {
    this.program = program;
    this.names = names;
  }

  static String globalsFile(Program program) {
    return program.name() + ".globals.cfg";
  }

  SequencedMap<String, String> files() {
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(program.name() + ".tres", material(program.defaults()));
    for (Preset preset : program.presets()) {
      files.put(program.name() + "." + preset.name() + ".tres", material(preset.settings()));
    }
    StringBuilder globals = new StringBuilder();
    names.forEach(
        (parameter, name) -> {
          if (parameter.storage() == Parameter.Storage.GLOBAL) {
            globals.append(global(parameter, name, files));
          }
        });
    if (!globals.isEmpty()) {
      files.put(
          globalsFile(program),
          """
          ; %s
          ; Add these to project.godot while the editor is closed. Correct any res:// path.
          [shader_globals]
          %s"""
              .formatted(Exports.origin(program), globals));
    }
    return files;
  }

  /** One project setting; a texture's own file is added to the others. */
  private String global(Parameter parameter, String name, Map<String, String> files) {
    String value;
    if (Exports.isImage(parameter)) {
      String file = program.name() + "." + name + ".texture.tres";
      StringBuilder images = new StringBuilder();
      String texture = texture(parameter, name, program.defaults(), images);
      files.put(file, header(textureClass(parameter)) + images + "\n[resource]\n" + texture);
      value = "\"res://" + file + "\"";
    } else {
      value = value(parameter, program.defaults().literal(parameter));
    }
    Object type = parameter.role() == Parameter.Role.COLOR ? "color" : parameter.type();
    return "\n%s={\n\"type\": \"%s\",\n\"value\": %s\n}\n".formatted(name, type, value);
  }

  private String material(Settings settings) {
    StringBuilder resources = new StringBuilder();
    StringBuilder properties = new StringBuilder();
    StringJoiner instances = new StringJoiner(",\n", "metadata/instance_parameters = {\n", "\n}\n");
    StringJoiner globals = new StringJoiner(",\n", "metadata/global_parameters = {\n", "\n}\n");
    names.forEach(
        (parameter, name) -> {
          String value =
              Exports.isImage(parameter)
                  ? embed(parameter, name, settings, resources)
                  : value(parameter, settings.literal(parameter));
          switch (GodotTarget.storage(program, parameter)) {
            case MATERIAL, SCENE ->
                properties.append("shader_parameter/" + name + " = " + value + "\n");
            case INSTANCE -> instances.add("\"" + name + "\": " + value);
            case GLOBAL -> globals.add("\"" + name + "\": " + value);
          }
        });
    return header("ShaderMaterial")
        + "\n[ext_resource type=\"Shader\" path=\"%s.gdshader\" id=\"1\"]\n"
            .formatted(program.name())
        + resources
        + "\n[resource]\nshader = ExtResource(\"1\")\n"
        + properties
        + instances.setEmptyValue("")
        + globals.setEmptyValue("");
  }

  /** Format 4 is the first that has bytes in Base64. */
  private String header(String type) {
    return "[gd_resource type=\"" + type + "\" format=4]\n; " + Exports.origin(program) + "\n";
  }

  private static String textureClass(Parameter parameter) {
    return Exports.isVolume(parameter) ? "ImageTexture3D" : "ImageTexture";
  }

  private static String embed(
      Parameter parameter, String name, Settings settings, StringBuilder out) {
    String texture = texture(parameter, name, settings, out);
    return subResource(textureClass(parameter), "texture_" + name, texture, out);
  }

  /** A texture's properties. The images that they refer to are added to {@code out}. */
  private static String texture(
      Parameter parameter, String name, Settings settings, StringBuilder out) {
    Texture texture = settings.texture(parameter);
    String format =
        texture.channels() == 1 ? "Red8" : texture.channels() == 2 ? "RedGreen" : "RGBA8";
    StringJoiner slices = new StringJoiner(", ");
    for (int slice = 0; slice < texture.depth(); slice++) {
      String data =
          """
          data = {
          "data": PackedByteArray("%s"),
          "format": "%s",
          "height": %s,
          "mipmaps": false,
          "width": %s
          }
          """
              .formatted(
                  Exports.base64(texture, slice, 1), format, texture.height(), texture.width());
      slices.add(subResource("Image", "image" + slice + "_" + name, data, out));
    }
    return Exports.isVolume(parameter)
        ? "_images = Array[Image]([" + slices + "])\n"
        : "image = " + slices + "\n";
  }

  private static String subResource(String type, String id, String properties, StringBuilder out) {
    out.append("\n[sub_resource type=\"%s\" id=\"%s\"]\n".formatted(type, id)).append(properties);
    return "SubResource(\"" + id + "\")";
  }

  private static String value(Parameter parameter, Literal literal) {
    Type type = literal.type();
    if (type.isScalar()) {
      return type.equals(Type.UINT)
          ? Integer.toUnsignedString(literal.bits(0))
          : component(literal, 0);
    } else if (type.scalar() == Scalar.BOOL) {
      int flags = 0;
      for (int i = 0; i < type.length(); i++) {
        flags |= literal.bits(i) << i;
      }
      return Integer.toString(flags);
    }
    String vector = "Vector" + type.length() + (type.scalar() == Scalar.FLOAT ? "" : "i");
    StringJoiner text =
        new StringJoiner(
            ", ", (parameter.role() == Parameter.Role.COLOR ? "Color" : vector) + "(", ")");
    for (int i = 0; i < type.length(); i++) {
      text.add(component(literal, i));
    }
    return text.toString();
  }

  /** Godot's integer vectors are signed, and hand a shader their bits. */
  private static String component(Literal literal, int index) {
    return switch (literal.type().scalar()) {
      case BOOL, FLOAT -> Syntax.literal(literal.element(index));
      case INT, UINT -> Integer.toString(literal.bits(index));
    };
  }
}

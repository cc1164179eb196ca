package dev.cloudloom.glsl.godot;

import static dev.cloudloom.glsl.godot.GodotScripts.quoted;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Layer;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.Template;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;

/**
 * What an export adds for a sky's foreground and shadow: the overlay's shaders, the include, and
 * their part of the script. The background's material holds every uniform, and the script copies
 * those that the others read.
 *
 * @param exact the clocked sky
 * @param live the display of its caches, or the same if it has none
 */
record GodotLayers(Program exact, Program live) {
  /** By file. */
  SequencedMap<String, GodotShader> shaders() {
    SequencedMap<String, GodotShader> files = new LinkedHashMap<>();
    files.put(exactFile(), overlay(exact));
    files.computeIfAbsent(liveFile(), _ -> overlay(live));
    if (has(Layer.SHADOW)) {
      files.put(exact.name() + ".shadow.gdshaderinc", include());
    }
    return files;
  }

  /** Those that the script preloads. */
  List<String> shaderFiles() {
    return List.of(exactFile(), liveFile());
  }

  private String exactFile() {
    return exact.name() + ".overlay.gdshader";
  }

  private String liveFile() {
    return live.equals(exact) ? exactFile() : exact.name() + ".overlay.live.gdshader";
  }

  private boolean has(Layer layer) {
    return exact.layers().containsKey(layer);
  }

  private GodotShader overlay(Program sky) {
    Program program = new LayerPrograms(sky).overlay();
    return new GodotShader(program, new OverlayStages(program));
  }

  private GodotShader include() {
    return new GodotShader(new LayerPrograms(live).shadow(), new ShadowIncludeStages());
  }

  String script() {
    Map<String, String> uniforms = new LinkedHashMap<>();
    for (GodotShader shader : List.of(overlay(exact), overlay(live))) {
      uniforms.putAll(names(shader, scene -> GodotProfile.nameOf(shader.program(), scene)));
    }
    Map<String, String> included = names(include(), ShadowIncludeStages::nameOf);
    List.of(ShadowIncludeStages.CAMERA, ShadowIncludeStages.IS_RECEIVER)
        .forEach(name -> included.put(name, name));
    return Template.fill(
        "godot/layers.gd",
        Map.of(
            "overlay",
            GodotScripts.sharedFile("overlay"),
            "exact",
            exactFile(),
            "live",
            liveFile(),
            "uniforms",
            entries(uniforms),
            "included",
            entries(included),
            "has_distance",
            String.valueOf(has(Layer.FOREGROUND_DISTANCE)),
            "has_shadow",
            String.valueOf(has(Layer.SHADOW)),
            "has_foreground",
            String.valueOf(has(Layer.FOREGROUND))));
  }

  /** A shader's name for each of the background's uniforms that it reads. */
  private Map<String, String> names(GodotShader shader, Function<Parameter, String> nameOfScene) {
    Map<Parameter, String> held = new LinkedHashMap<>(GodotTarget.uniformNames(live));
    held.putAll(GodotTarget.uniformNames(exact));
    Map<String, String> names = new LinkedHashMap<>();
    shader.uniformNames().forEach((read, own) -> names.put(requireNonNull(held.get(read)), own));
    for (Parameter scene : List.of(Scene.SUN_DIRECTION, Scene.SUN_COLOR, Scene.HDR_OUTPUT)) {
      names.put(GodotProfile.nameOf(exact, scene), nameOfScene.apply(scene));
    }
    if (GodotProfile.reads(shader.program(), new Expr.Input(Builtin.TIME))) {
      List.of("use_custom_time", "custom_time").forEach(name -> names.put(name, name));
    }
    return names;
  }

  private static String entries(Map<String, String> names) {
    return names.entrySet().stream()
        .map(entry -> quoted(entry.getKey()) + ": " + quoted(entry.getValue()) + ",")
        .collect(joining("\n\t\t"));
  }
}

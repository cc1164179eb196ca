package dev.cloudloom.glsl.godot;

import static dev.cloudloom.glsl.godot.GodotScripts.quoted;
import static java.util.stream.Collectors.joining;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.CacheUniforms;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderPass.Domain;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.EngineLimits;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.glsl.Template;
import dev.cloudloom.script.FrameValues;
import dev.cloudloom.shader.LivePrograms;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an export adds for a graph's caches: a shader for each pass, one for the display, and the
 * plan as GDScript data, for the player in {@code player.gd} and {@code cache.gd}.
 *
 * @param clock the one clock of the exact picture, the display and the passes
 * @param frame null unless a script computes the display's per-frame values
 */
record GodotCaches(LivePlan plan, Clock clock, @Nullable GodotFrameScript frame) {
  static GodotCaches of(LivePrograms programs) {
    LivePlan.Clocked clocked = programs.clocked();
    LivePlan plan = clocked.plan();
    return Optional.of(plan.display())
        .filter(display -> display.kind() == Kind.SKY)
        .flatMap(FrameValues::of)
        .map(
            values ->
                new GodotCaches(
                    new LivePlan(values.display(), plan.caches()),
                    clocked.clock(),
                    new GodotFrameScript(values)))
        .orElseGet(() -> new GodotCaches(plan, clocked.clock(), null));
  }

  /**
   * The table of a sky that has no cache, if it needs one and its pass has room for its textures.
   */
  static Optional<GodotCaches> ofTable(Clock clock) {
    return clock.program().kind() == Kind.SKY && EngineLimits.fitsGodotCanvas(clock.program())
        ? ShaderPipeline.addTable(clock).map(plan -> new GodotCaches(plan, clock, null))
        : Optional.empty();
  }

  boolean hasTable() {
    return plan.caches().stream().anyMatch(cache -> cache.domain() == Domain.TABLE);
  }

  SequencedMap<String, GodotShader> shaders() {
    SequencedMap<String, GodotShader> files = new LinkedHashMap<>();
    // Its lights say whether it may read the game's.
    Program display = plan.display().copy(parts -> parts.queries = clock.program().queries());
    files.put(displayFile(), GodotShader.of(display));
    plan.caches().forEach(cache -> files.put(passFile(cache), shader(cache)));
    return files;
  }

  List<String> shaderFiles() {
    return Stream.concat(Stream.of(displayFile()), plan.caches().stream().map(this::passFile))
        .toList();
  }

  private String displayFile() {
    return plan.display().name() + ".live.gdshader";
  }

  private String passFile(CachePlan cache) {
    return plan.display().name() + "." + cache.name() + ".gdshader";
  }

  private static GodotShader shader(CachePlan cache) {
    return new GodotShader(
        cache.pass(), new CachePassStages(cache.uniforms().drawn().size().name()));
  }

  /** The plan and the {@code quality} setting, as part of the graph's script. */
  String script() {
    return Template.fill(
        "godot/live.gd",
        Map.of(
            "player",
            GodotScripts.sharedFile("player"),
            "display",
            displayFile(),
            "frame",
            frame == null ? "null" : "preload(" + quoted(frame.file()) + ")",
            "sun",
            plan.display().kind() == Kind.CANVAS ? "{}" : describeSun(),
            "caches",
            plan.caches().stream().map(this::describe).collect(joining("\n\t\t"))));
  }

  private String describeSun() {
    return Stream.of(Scene.SUN_DIRECTION, Scene.SUN_COLOR)
        .map(
            sun ->
                "%s = {uniform = %s, default = %s}"
                    .formatted(
                        sun.name(),
                        quoted(GodotProfile.nameOf(plan.display(), sun)),
                        GodotValues.of(sun, plan.display().defaults().literal(sun))))
        .collect(joining(", ", "{", "}"));
  }

  private String describe(CachePlan cache) {
    Map<Parameter, String> names = shader(cache).uniformNames();
    CacheUniforms own = cache.uniforms();
    List<String> entries = new ArrayList<>();
    entries.add("shader = preload(" + quoted(passFile(cache)) + "),");
    if (cache.domain() == Domain.TABLE) {
      entries.add("played_by = preload(" + quoted(GodotScripts.sharedFile("table")) + "),");
    }
    entries.add("domain = " + quoted(cache.domain().word()) + ",");
    entries.add("frames = " + cache.frames() + ",");
    entries.add("density = " + GodotScripts.number(cache.density()) + ",");
    entries.add(
        "tolerances = "
            + list(Arrays.stream(cache.tolerances()).mapToObj(GodotScripts::number))
            + ",");
    entries.add(
        "cycles = " + list(Arrays.stream(cache.cycles()).mapToObj(GodotScripts::number)) + ",");
    entries.add("watched = [");
    cache
        .watched()
        .forEach(each -> entries.add("\t" + describe(each.uniform(), own.drawn(), names)));
    entries.add("],");
    entries.add(
        clock.program().parameters().stream()
            .filter(ExportText::isImage)
            .filter(Walk.uniforms(cache.pass().roots())::contains)
            .map(
                parameter ->
                    quoted(names.getOrDefault(parameter, "")) + ": " + quoted(parameter.name()))
            .collect(joining(", ", "textures = {", "},")));
    entries.add("buffers = " + uniforms(cache.buffers(), names) + ",");
    entries.add("motions = " + uniforms(clock.uniforms(), names) + ",");
    entries.add("drawn_size = " + quoted(own.drawn().size().name()) + ",");
    entries.add("frustum = " + describe(own.frustum()) + ",");
    entries.add("older_frustum = " + describe(own.olderFrustum()) + ",");
    entries.add("older = " + describe(own.older()) + ",");
    entries.add("newer = " + describe(own.newer()) + ",");
    entries.add("fade = " + quoted(own.fade().name()) + ",");
    return "{\n\t\t\t" + String.join("\n\t\t\t", entries) + "\n\t\t},";
  }

  private static String describe(
      Parameter watched, CacheUniforms.Drawn drawn, Map<Parameter, String> names) {
    Map<Parameter, String> ofScene =
        Map.of(
            drawn.origin(), "origin",
            drawn.sunDirection(), Scene.SUN_DIRECTION.name(),
            drawn.sunColor(), Scene.SUN_COLOR.name());
    return "{uniform = %s, %s = %s, size = %s},"
        .formatted(
            quoted(names.getOrDefault(watched, watched.name())),
            ofScene.containsKey(watched) ? "scene" : "parameter",
            quoted(ofScene.getOrDefault(watched, watched.name())),
            watched.type().components());
  }

  private static String describe(CacheUniforms.Frustum rays) {
    return list(
        Stream.of(rays.corner(), rays.across(), rays.down()).map(ray -> quoted(ray.name())));
  }

  private static String describe(CacheUniforms.Shown shown) {
    return "{image = %s, shape = %s, view = %s}"
        .formatted(
            quoted(shown.image().name()),
            quoted(shown.shape().name()),
            quoted(shown.view().name()));
  }

  private static String uniforms(List<Parameter> parameters, Map<Parameter, String> names) {
    return list(parameters.stream().map(p -> quoted(names.getOrDefault(p, p.name()))));
  }

  private static String list(Stream<String> elements) {
    return elements.collect(joining(", ", "[", "]"));
  }
}

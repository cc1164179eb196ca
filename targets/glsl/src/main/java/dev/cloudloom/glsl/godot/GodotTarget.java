package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.script.ScriptQueries;
import dev.cloudloom.shader.LivePrograms;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** A {@code .gdshader} for all of Godot's renderers, and the resources that go with it. */
public final class GodotTarget {
  private GodotTarget() {}

  /**
   * The shader, then its materials, scene, scripts and textures.
   *
   * @throws InputException if the graph is past one of Godot's limits
   */
  public static SequencedMap<String, byte[]> files(Program graph) {
    Program optimised = ShaderPipeline.optimise(graph);
    Optional<LivePrograms> live = LivePrograms.of(graph, optimised, LivePlan.Cameras.SHARED);
    Program program = live.map(LivePrograms::exact).orElse(optimised);
    GodotUniforms.checkInstances(program);
    Supplier<String> standalone = Parallel.start(GodotShader.of(program)::text);
    Optional<GodotCaches> cached = live.map(GodotCaches::of);
    // Keeping a week's precision costs a little, which a material without the script need not pay.
    Clock clock = cached.map(GodotCaches::clock).orElseGet(() -> ShaderPipeline.addClock(program));
    Optional<GodotCaches> caches = cached.or(() -> GodotCaches.ofTable(clock));
    String clocked =
        clock.motions().isEmpty()
            ? GodotResources.shaderFile(program)
            : program.name() + ".clocked.gdshader";
    SequencedMap<String, GodotShader> shaders = new LinkedHashMap<>();
    if (!clock.motions().isEmpty()) {
      shaders.put(clocked, GodotShader.of(clock.program()));
    }
    caches.map(GodotCaches::shaders).ifPresent(shaders::putAll);
    Program display = caches.map(each -> each.plan().display()).orElse(clock.program());
    Optional<GodotLayers> layers =
        Optional.of(new GodotLayers(clock.program(), display))
            .filter(_ -> !program.layers().isEmpty());
    layers.map(GodotLayers::shaders).ifPresent(shaders::putAll);

    Supplier<ScriptQueries> lowered = Parallel.start(() -> ScriptQueries.of(program, clock));
    Iterator<String> texts =
        Parallel.map(List.copyOf(shaders.values()), GodotShader::text).iterator();
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(GodotResources.shaderFile(program), standalone.get());
    shaders.keySet().forEach(file -> files.put(file, texts.next()));
    ScriptQueries queries = lowered.get();
    GodotTextures textures = new GodotTextures(program, queries::read);
    GodotScripts scripts =
        new GodotScripts(
            program,
            queries,
            clocked,
            uniformNames(clock.program()),
            textures,
            caches.orElse(null),
            layers.orElse(null));
    files.putAll(
        new GodotResources(program, uniformNames(program), textures, scripts.preloaded()).files());
    files.putAll(scripts.files());
    files.putAll(textures.files());
    return ExportText.encode(files);
  }

  /** The name of each parameter's uniform: its own, unless Godot forbids that. */
  public static Map<Parameter, String> uniformNames(Program program) {
    return GodotShader.of(program).uniformNames();
  }
}

package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.EngineLimits;
import dev.cloudloom.glsl.Exports;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/** A {@code .gdshader} for all of Godot's renderers, and the resources that go with it. */
public final class GodotTarget {
  private GodotTarget() {}

  /**
   * The shader, then its materials, scene, scripts and textures.
   *
   * @throws InputException if the graph is past one of Godot's limits
   */
  public static SequencedMap<String, byte[]> files(Program graph) {
    Program program = ShaderPipeline.optimise(graph);
    GodotUniforms.checkInstances(program);
    EngineLimits.checkGodotTextures(program);
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(GodotResources.shaderFile(program), shader(program));
    // Keeping a week's precision costs a little, which a material without the script need not pay.
    Clock clock = ShaderPipeline.addClock(program);
    boolean moves = !clock.program().equals(program);
    String clocked =
        moves ? program.name() + ".clocked.gdshader" : GodotResources.shaderFile(program);
    files.computeIfAbsent(clocked, _ -> shader(clock.program()));

    GodotTextures textures = new GodotTextures(program);
    GodotScripts scripts =
        new GodotScripts(program, clock, clocked, uniformNames(clock.program()), textures);
    files.putAll(
        new GodotResources(program, uniformNames(program), textures, scripts.preloaded()).files());
    files.putAll(scripts.files());
    files.putAll(textures.files());
    return Exports.encode(files);
  }

  /** The name of each parameter's uniform: its own, unless Godot forbids that. */
  public static Map<Parameter, String> uniformNames(Program program) {
    return GodotProfile.of(program).globalNames(program.parameters()).uniforms();
  }

  private static String shader(Program program) {
    GodotStages stages = GodotStages.of(program);
    return Exports.paragraphs(
        Exports.comment(Exports.origin(program)) + stages.header(),
        Exports.comment(program.doc()),
        GodotUniforms.declare(program, uniformNames(program)),
        RendererVariants.print(
            program, GodotProfile.of(program), stages::writeVertex, stages::writeFragment));
  }
}

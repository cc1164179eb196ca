package dev.cloudloom.render.gl;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockReading;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.lwjgl.GlProgram;
import dev.cloudloom.lwjgl.GraphDrawer;
import dev.cloudloom.render.BakeCache;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.Map;
import java.util.function.Consumer;

/** A graph's preview, drawn by the shaders and the Java code that its LWJGL export has. */
final class ExportDrawing implements Drawing {
  private final Clock clock;
  private final GlslShader shader;
  private final Program program;
  private final Map<Parameter, String> uniforms;

  /** Those of the frame that is being drawn. */
  private PreviewInputs inputs;

  private Settings motions = Settings.NONE;

  private ExportDrawing(Clock clock) {
    this.clock = clock;
    shader = GlslShader.ofOptimised(clock.program());
    program = shader.program();
    uniforms = shader.settableUniforms(false);
    inputs = PreviewInputs.of(program, Frame.of(program));
  }

  /** With {@code time} as one float, as in the {@code glsl} export and the reference. */
  static ExportDrawing withFloatTime(Program graph) {
    return new ExportDrawing(Clock.none(optimised(graph)));
  }

  /** With a uniform for each motion, as in every export whose host keeps the time. */
  static ExportDrawing withClock(Program graph) {
    return new ExportDrawing(ShaderPipeline.addClock(optimised(graph)));
  }

  private static Program optimised(Program graph) {
    return ShaderPipeline.optimise(BakeCache.baker().bake(graph).withoutLayers());
  }

  @Override
  public Stages stages() {
    return new Stages(program.name(), shader.vertex(), shader.fragment());
  }

  @Override
  public Consumer<Frame> compile(Stages stages) {
    UniformSetter setter = new UniformSetter(stages.name());
    GraphDrawer drawer =
        PreviewInputs.drawer(
            program, stages.vertex(), stages.fragment(), (linked, _) -> upload(linked, setter));
    return frame -> {
      motions = ClockReading.at(clock, frame.settings(), frame.time());
      inputs = inputs.next(program, frame);
      inputs.drawWith(drawer);
    };
  }

  private void upload(GlProgram linked, UniformSetter setter) {
    uniforms.forEach(
        (parameter, name) -> {
          Setting motion = motions.values().get(parameter);
          Setting value = motion != null ? motion : inputs.value(parameter);
          setter.set(linked, name, value, parameter.sampling());
        });
  }
}

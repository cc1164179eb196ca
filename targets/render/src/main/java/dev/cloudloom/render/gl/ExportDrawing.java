package dev.cloudloom.render.gl;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.lwjgl.GlProgram;
import dev.cloudloom.lwjgl.GraphDrawer;
import dev.cloudloom.render.BakeCache;
import java.util.Map;
import java.util.function.Consumer;

/** A graph's preview, drawn by the shaders and the Java code that its LWJGL export has. */
final class ExportDrawing implements Drawing {
  private final GlslShader shader;
  private final Program program;
  private final Map<Parameter, String> uniforms;

  /** Those of the frame that is being drawn. */
  private PreviewInputs inputs;

  ExportDrawing(Program graph) {
    shader = GlslShader.of(BakeCache.baker().bake(graph));
    program = shader.program();
    uniforms = shader.settableUniforms(false);
    inputs = PreviewInputs.of(program, Frame.of(program));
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
      inputs = PreviewInputs.of(program, frame);
      inputs.drawWith(drawer);
    };
  }

  private void upload(GlProgram linked, UniformSetter setter) {
    uniforms.forEach(
        (parameter, name) ->
            setter.set(linked, name, inputs.value(parameter), parameter.sampling()));
  }
}

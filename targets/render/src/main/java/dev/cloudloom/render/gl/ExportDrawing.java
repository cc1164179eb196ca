package dev.cloudloom.render.gl;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.render.BakeCache;

/** The shaders of the LWJGL and GLSL exports, on the preview's mesh. */
final class ExportDrawing implements Drawing {
  private final String name;
  private final GlslShader export;

  ExportDrawing(Program program) {
    name = program.name();
    export = GlslShader.of(BakeCache.baker().bake(program));
  }

  @Override
  public Stages stages() {
    return new Stages(name, export.vertex(), export.fragment());
  }

  @Override
  public float[] mesh() {
    return export.mesh();
  }

  @Override
  public void setUniforms(ShaderProgram shader, Frame frame) {
    for (GlslShader.Binding binding : export.uniforms(frame)) {
      shader.set(binding.name(), binding.value(), binding.sampling());
    }
  }
}

package dev.cloudloom.render.gl;

import dev.cloudloom.compiler.program.Frame;

/** A pair of shaders, and what to feed them. */
sealed interface Drawing permits ExportDrawing, BaselineDrawing {
  /** The text of both shaders, and the name that messages give them. */
  record Stages(String name, String vertex, String fragment) {}

  Stages stages();

  /** Triangles. A vertex is a {@code vec3} for location 0, then a {@code vec2} for location 1. */
  float[] mesh();

  void setUniforms(ShaderProgram shader, Frame frame);
}

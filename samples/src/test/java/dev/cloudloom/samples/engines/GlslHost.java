package dev.cloudloom.samples.engines;

import dev.cloudloom.glsl.plain.GlslTarget;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.gl.GlContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The plain GLSL stages: linked by Khronos's validator, then drawn by the gl engine. */
record GlslHost() implements Host {
  private static final String VALIDATOR = "glslangValidator";

  @Override
  public String name() {
    return "glsl";
  }

  @Override
  public Optional<String> missing() {
    return Tools.missing(VALIDATOR).or(Tools::missingOpenGl);
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder)
      throws IOException, InterruptedException {
    for (Path export : Tools.export(shots, folder, GlslTarget::files).values()) {
      // A graph with a cache has further pairs of stages.
      for (Path fragment : Tools.files(List.of(export), ".frag.glsl")) {
        String vertex = fragment.toString().replaceFirst("\\.frag\\.glsl$", ".vert.glsl");
        Tools.run(export, List.of(VALIDATOR, "-l", vertex, fragment.toString()));
      }
    }
    // While one context is open, the driver stays loaded for the others.
    try (GlContext _ = GlContext.open(Tools.THREADS)) {
      return Tools.draw(shots, program -> Engine.GL.open(program, Tools.THREADS));
    }
  }
}

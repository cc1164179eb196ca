package dev.cloudloom.glsl;

import dev.cloudloom.compiler.program.Program;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Plain GLSL 3.30 stages, for any host. */
public final class GlslTarget {
  private GlslTarget() {}

  public static SequencedMap<String, byte[]> files(Program program) {
    return Exports.encode(stages(program, GlslShader.of(program)));
  }

  static SequencedMap<String, String> stages(Program program, GlslShader shader) {
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(program.name() + ".frag.glsl", shader.fragment());
    files.put(program.name() + ".vert.glsl", shader.vertex());
    return files;
  }
}

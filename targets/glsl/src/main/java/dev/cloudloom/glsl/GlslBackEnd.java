package dev.cloudloom.glsl;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.print.GlslPrinter;
import dev.cloudloom.glsl.print.Profile;
import dev.cloudloom.shader.HostCapabilities;
import dev.cloudloom.shader.ShaderPipeline;
import dev.cloudloom.shader.StagedProgram;
import dev.cloudloom.shader.build.TreeBuilder;

/** Takes a program through the shader layer to the GLSL printer. */
public final class GlslBackEnd {
  private GlslBackEnd() {}

  /**
   * Runs the passes and builds the statement tree, for one engine.
   *
   * @throws dev.cloudloom.grammar.InputException if the shader is too large for some drivers
   */
  public static GlslPrinter printer(Program program, Profile profile) {
    HostCapabilities host = profile.capabilities();
    StagedProgram staged = ShaderPipeline.run(program, host);
    EngineLimits.checkSize(program, staged.program().roots());
    return new GlslPrinter(
        TreeBuilder.build(staged, host, profile.globalNames(program.parameters())), profile);
  }
}

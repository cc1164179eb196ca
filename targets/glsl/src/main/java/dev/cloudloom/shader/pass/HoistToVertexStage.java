package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.shader.HostCapabilities;
import dev.cloudloom.shader.StagedProgram;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A fragment shader repeats in every pixel the work that depends only on parameters and the time.
 * This pass gives that work to the vertex stage, which runs a few times a frame, and has the
 * results arrive in flat varyings. The values that save most go first, for as long as the host's
 * varyings last.
 *
 * <pre>
 * fragment: uv + vec2(cos(angle), sin(angle)) * time
 *                                →      vertex:   v_drift = vec2(cos(angle), sin(angle)) * time
 *                                       fragment: uv + v_drift
 * </pre>
 *
 * <p>A costly value that gets no varying is computed once a pixel, in the main function, and passed
 * to the functions that would compute it at every call.
 */
public final class HoistToVertexStage {
  private HoistToVertexStage() {}

  public static Pass<StagedProgram> forHost(HostCapabilities host) {
    return Pass.optimisation("hoist-to-vertex-stage", staged -> apply(staged.program(), host));
  }

  private static StagedProgram apply(Program program, HostCapabilities host) {
    List<Value> roots = program.roots();
    PerFrameValues values = PerFrameValues.of(roots, host);
    int wanted = values.costly().stream().mapToInt(v -> StagedProgram.slots(v.type())).sum();
    VaryingPacker packer = new VaryingPacker(values.freeVaryings());
    packer.addAll(values.costly(), wanted > values.freeVaryings());
    packer.addAll(values.cheap(), false);
    StagedProgram staged = new StagedProgram(program, packer.varyings());

    Set<Value> hoisted = new HashSet<>(values.costly());
    hoisted.addAll(staged.vertexValues());
    ParameterLifter lifter = ParameterLifter.toMainFunctions(roots, hoisted, staged.vertexValues());
    return lifter.isIdle()
        ? staged
        : new StagedProgram(
            program.withRoots(lifter.run(roots)),
            staged.varyings().stream().map(lifter::run).toList());
  }
}

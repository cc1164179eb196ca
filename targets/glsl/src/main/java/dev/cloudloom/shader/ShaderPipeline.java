package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.shader.pass.ClampNestedFractions;
import dev.cloudloom.shader.pass.ConvertColors;
import dev.cloudloom.shader.pass.FlipDerivatives;
import dev.cloudloom.shader.pass.HoistInvariantArguments;
import dev.cloudloom.shader.pass.HoistToVertexStage;
import dev.cloudloom.shader.pass.LegaliseOperations;
import dev.cloudloom.shader.pass.TabulateInVaryings;
import java.util.List;

/** The passes of every shader target, in order. */
public final class ShaderPipeline {
  private ShaderPipeline() {}

  /** The program as a statement tree is built from it. It has been validated. */
  public static StagedProgram run(Program program, HostCapabilities host) {
    List<Value> roots = SharedPipelines.withShortcuts(SharedPipelines.forShaders(program.roots()));
    roots = LegaliseOperations.apply(ClampNestedFractions.apply(roots));
    roots = host.yUp() ? FlipDerivatives.apply(roots) : roots;
    roots = ConvertColors.apply(roots, host.conversions());
    List<Value> lifted = HoistInvariantArguments.apply(roots);
    roots = lifted.equals(roots) ? roots : RemoveDeadVariables.apply(lifted);
    roots = Simplify.apply(RemoveDeadVariables.apply(TabulateInVaryings.apply(roots, host)));
    StagedProgram staged = HoistToVertexStage.apply(program.withRoots(roots), host);
    Validator.check(staged.program().roots());
    return staged;
  }
}

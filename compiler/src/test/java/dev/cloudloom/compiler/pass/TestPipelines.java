package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.RecomputeDerivatives;
import dev.cloudloom.compiler.pass.legalise.Scalarise;
import dev.cloudloom.compiler.pass.loops.SinkLastIteration;
import dev.cloudloom.compiler.pass.loops.SplitDivergentLoop;
import dev.cloudloom.compiler.pass.loops.TabulateUniformWork;
import dev.cloudloom.compiler.pass.loops.UnrollArrayLoops;
import dev.cloudloom.compiler.pass.loops.UnrollLoops;
import dev.cloudloom.compiler.pass.loops.VectoriseOctaves;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pass.skip.ExposeOctaves;
import dev.cloudloom.compiler.pass.skip.GuardCostlyWork;
import dev.cloudloom.compiler.pass.skip.SkipMaskedWork;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.PassOptions;
import java.util.List;

/** The shared passes in the order of a shader or a kernel, without the targets' own. */
public final class TestPipelines {
  private TestPipelines() {}

  public static List<Value> forShaders(List<Value> roots) {
    return SharedPipelines.common(Pipeline.overRoots("shader")).run(roots, PassOptions.ALL);
  }

  /** The passes that add control flow, which follow those of {@link #forShaders}. */
  public static List<Value> withShortcuts(List<Value> roots) {
    return Pipeline.overRoots("shader")
        .then(GuardCostlyWork.IN_SHADER, "")
        .then(ExposeOctaves.PASS, "")
        .cleanUp(RemoveDeadVariables.PASS, Simplify.PASS)
        .repeated(ExposeOctaves.ROUNDS)
        .then(SkipMaskedWork.IN_SHADER, "")
        .cleanUp(Simplify.PASS)
        .then(SplitDivergentLoop.PASS, "")
        .cleanUp(RemoveDeadVariables.PASS)
        .then(VectoriseOctaves.PASS, "")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .run(roots, PassOptions.ALL);
  }

  public static List<Value> forKernels(List<Value> roots) {
    for (Pass<List<Value>> pass :
        List.of(
            InlineCalls.ALL,
            RecomputeDerivatives.PASS,
            Simplify.PASS,
            RemoveDeadVariables.PASS,
            UnrollArrayLoops.IN_KERNEL,
            Simplify.PASS,
            RemoveDeadVariables.PASS,
            SinkLastIteration.PASS,
            RemoveDeadVariables.PASS,
            UnrollLoops.PASS,
            SkipMaskedWork.IN_KERNEL,
            ExpandComposites.PASS,
            Scalarise.PASS,
            Simplify.PASS,
            RemoveDeadVariables.PASS,
            Simplify.PASS,
            TabulateUniformWork.IN_KERNEL,
            RemoveDeadVariables.PASS)) {
      roots = pass.apply(roots);
      Validator.check(roots);
    }
    return roots;
  }
}

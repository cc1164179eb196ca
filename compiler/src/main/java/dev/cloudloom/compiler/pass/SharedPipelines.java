package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.calls.SpecialiseFunctions;
import dev.cloudloom.compiler.pass.legalise.BoundLoops;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ExposeDerivatives;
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
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/** The shared passes, in order. Each list of roots that leaves here has been validated. */
public final class SharedPipelines {

  private static final Pipeline<List<Value>> FRONT_END =
      Pipeline.overRoots("front end")
          .then(BoundLoops.PASS, "first, since IR is valid only once each loop has a limit")
          .then(ExposeDerivatives.PASS, "before anything is scheduled into a branch");

  private static final Pipeline<List<Value>> SHADERS = common(Pipeline.overRoots("shader"));

  private static final Pipeline<List<Value>> CONTROL_FLOW =
      Pipeline.overRoots("shader")
          .then(
              GuardCostlyWork.IN_SHADER,
              "late, since analyses cannot see through the choices that it adds")
          .then(ExposeOctaves.PASS, "so that the next pass sees each octave as a term")
          .cleanUp(RemoveDeadVariables.PASS, Simplify.PASS)
          .repeated(ExposeOctaves.ROUNDS)
          .then(SkipMaskedWork.IN_SHADER, "while thresholds and blends are still single operations")
          .cleanUp(Simplify.PASS)
          .then(SplitDivergentLoop.PASS, "after guards and masks, which make more iterations idle")
          .cleanUp(RemoveDeadVariables.PASS)
          .then(VectoriseOctaves.PASS, "last, since a vector's range says little about each octave")
          .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS);

  private static final Pipeline<List<Value>> KERNELS =
      Pipeline.overRoots("kernel")
          .then(InlineCalls.ALL, "first, since lanes make no calls")
          .then(
              RecomputeDerivatives.PASS,
              "before simplifying, which can then share the copies' work")
          .then(Simplify.PASS, "before composites are expanded, while their ranges are known best")
          .then(RemoveDeadVariables.PASS, "after the choices that ranges decide have gone")
          .then(UnrollArrayLoops.IN_KERNEL, "once loop counts have folded to constants")
          .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
          .then(SinkLastIteration.PASS, "before unrolling, which it may leave a shorter body")
          .cleanUp(RemoveDeadVariables.PASS)
          .then(UnrollLoops.PASS, "so that each octave is a term of its own")
          .then(SkipMaskedWork.IN_KERNEL, "while thresholds and blends are still single operations")
          .cleanUp(Simplify.PASS)
          .then(ExpandComposites.PASS, "since only core primitives work component by component")
          .then(Scalarise.PASS, "since a lane holds one scalar")
          .then(Simplify.PASS, "again, now that each component has a range of its own")
          .then(RemoveDeadVariables.PASS, "again, now that each component can be dead by itself")
          .then(Simplify.PASS, "again, since ranges are narrower without the folded choices")
          .then(TabulateUniformWork.IN_KERNEL, "last, so that only live scalars get tables")
          .cleanUp(RemoveDeadVariables.PASS)
          .ensuring(IrProperty.NO_CALLS)
          .ensuring(IrProperty.NO_COMPOSITES);

  private SharedPipelines() {}

  /**
   * Adds the passes with which every target's list starts. The clock comes straight after them, so
   * it finds the same motions on every target.
   */
  public static <S> Pipeline<S> common(Pipeline<S> start) {
    return start
        .then(InlineCalls.SMALL, "first, so that most of what follows happens within one body")
        .then(Simplify.PASS, "now that ranges reach across small nodes, to drop their guards")
        .then(RemoveDeadVariables.PASS, "after the choices that ranges decide have gone")
        .then(UnrollArrayLoops.IN_SHADER, "once loop counts have folded to constants")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .then(SpecialiseFunctions.PASS, "once arguments have folded, so that more calls agree")
        .cleanUp(RemoveDeadVariables.PASS, Simplify.PASS, RemoveDeadVariables.PASS)
        .then(InlineCalls.SMALL, "again, since specialising shrinks functions")
        .then(InlineCalls.SHARING_WORK, "once arguments that agree are visibly the same")
        .then(InlineCalls.FOR_TABLES, "once specialising has shown which arguments vary")
        .then(SinkLastIteration.PASS, "after inlining, which brings a hit's shading into its loop")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS);
  }

  /**
   * The front end's last step, after which the IR is valid but not optimised.
   *
   * @throws InputException for each loop whose count has no bound, or a misplaced derivative
   */
  public static List<Value> bound(List<Value> roots) {
    return FRONT_END.run(roots, PassOptions.ALL);
  }

  /** For code that people read: vectors stay, and so do the functions that are worth a name. */
  public static List<Value> forShaders(List<Value> roots) {
    return SHADERS.run(roots, PassOptions.ALL);
  }

  /** The last steps for a shader, whose control flow other analyses could not see through. */
  public static List<Value> withShortcuts(List<Value> roots) {
    return CONTROL_FLOW.run(roots, PassOptions.ALL);
  }

  /**
   * For code that works on lanes: no calls, core primitives and costly derivatives only, and one
   * root for each component of each root. Every value is a scalar, but for uniforms, inputs and
   * image sizes under a swizzle, and constant or collected arrays under an index.
   */
  public static List<Value> forKernels(List<Value> roots) {
    return KERNELS.run(roots, PassOptions.ALL);
  }
}

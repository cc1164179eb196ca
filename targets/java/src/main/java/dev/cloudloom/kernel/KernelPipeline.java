package dev.cloudloom.kernel;

import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.InlineForRates;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pass.legalise.RecomputeDerivatives;
import dev.cloudloom.compiler.pass.legalise.Scalarise;
import dev.cloudloom.compiler.pass.loops.SinkLastIteration;
import dev.cloudloom.compiler.pass.loops.TabulateUniformWork;
import dev.cloudloom.compiler.pass.loops.UnrollArrayLoops;
import dev.cloudloom.compiler.pass.loops.UnrollLoops;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pass.skip.GuardCostlyWork;
import dev.cloudloom.compiler.pass.skip.SkipMaskedWork;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.kernel.flat.DetectFlatTiles;
import dev.cloudloom.kernel.pass.ApproximateFunctions;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.pass.LegaliseForLanes;
import dev.cloudloom.kernel.pass.MarkEntries;
import dev.cloudloom.kernel.pass.MemoiseCellWork;
import dev.cloudloom.kernel.pass.MergeMotionOffsets;
import dev.cloudloom.kernel.pass.PackArgb;
import dev.cloudloom.kernel.pass.ReadPackedKeyframes;
import dev.cloudloom.kernel.pass.SpecialiseForFloatTime;
import java.util.List;

/**
 * Every pass between the front end's IR and what a kernel's planner receives, in order. All but
 * {@link ApproximateFunctions} keep each bit of the picture.
 */
public final class KernelPipeline {
  private static final Pass<KernelIr> ADD_CLOCK =
      Pass.required(
          "add-clock",
          ir ->
              ir.withClock(
                  AddClock.apply(
                      ir.roots(), ir.program().parameters(), AddClock.Time.KEPT, ir.choices())));

  private static final Pass<KernelIr> PROJECT_PIXEL =
      Pass.required(
          "project-builtins",
          ir -> ir.withRoots(List.of(ProjectBuiltins.onQuads(ir.program().withRoots(ir.roots())))));

  private static final Pass<KernelIr> PROJECT_VALUE =
      Pass.required(
          "project-builtins",
          ir ->
              MarkEntries.forBatch(
                  ir.withRoots(new ProjectBuiltins(ir.program()).run(ir.roots()))));

  /**
   * For the picture, and for each program of its live plan. Its result has the roots of a {@link
   * dev.cloudloom.kernel.flat.TileOutputs}.
   */
  public static final Pipeline<KernelIr> PICTURE =
      toLanes(toColours(toScalars(empty("kernel"), PROJECT_PIXEL)), ApproximateFunctions.PASS)
          .then(MemoiseCellWork.PASS, "last, since no other pass sees into its calls");

  /**
   * For a query, as a batch with an entry in each lane. A single call runs the same result on
   * scalars, so that both give the same bits. It has a root for each component.
   */
  public static final Pipeline<KernelIr> QUERY =
      toLanes(toScalars(empty("query"), PROJECT_VALUE), ApproximateFunctions.IN_QUERY);

  private KernelPipeline() {}

  private static Pipeline<KernelIr> empty(String name) {
    return Pipeline.over(name, KernelIr::roots, KernelIr::withRoots);
  }

  /**
   * Afterwards every value is a scalar, but for uniforms, inputs and image sizes under a swizzle,
   * and constant or collected arrays under an index.
   */
  private static Pipeline<KernelIr> toScalars(Pipeline<KernelIr> start, Pass<KernelIr> project) {
    return SharedPipelines.common(start)
        .then(InlineForRates.PASS, "so that the clock sees each rate beside its time")
        .thenOnWhole(ADD_CLOCK, "where every target adds it, so that all have the same motions")
        .thenOnWhole(project, "so that the camera is optimised with everything else")
        .then(InlineCalls.ALL, "since lanes make no calls")
        .then(
            RecomputeDerivatives.PASS, "before simplifying, which can then share the copies' work")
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
        .thenOnWhole(ReadPackedKeyframes.PASS, "while each read is as its expansion wrote it")
        .then(Scalarise.PASS, "since a lane holds one scalar")
        .then(Simplify.PASS, "again, now that each component has a range of its own")
        .then(RemoveDeadVariables.PASS, "again, now that each component can be dead by itself")
        .then(Simplify.PASS, "again, since ranges are narrower without the folded choices")
        .ensuring(IrProperty.NO_COMPOSITES);
  }

  /** Afterwards the roots are those of a tile. */
  private static Pipeline<KernelIr> toColours(Pipeline<KernelIr> start) {
    return start
        .thenOnWhole(SpecialiseForFloatTime.PASS, "once it is known what the clock costs a pixel")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .thenOnWhole(MergeMotionOffsets.PASS, "after that copy, which has no offsets left")
        .then(TabulateUniformWork.IN_KERNEL, "after those, so that only live scalars get tables")
        .cleanUp(RemoveDeadVariables.PASS)
        .then(DetectFlatTiles.PASS, "while each function is one operation, with known bounds")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .then(PackArgb.PASS, "while ranges still show which channels need no clamp");
  }

  /** Afterwards every operation is one that vector units have, or that is done lane by lane. */
  private static Pipeline<KernelIr> toLanes(Pipeline<KernelIr> start, Pass<KernelIr> approximate) {
    return start
        .then(LegaliseForLanes.PASS, "late, since analyses cannot see through its bit tricks")
        .thenOnWhole(approximate, "after all that needs a function's range")
        // It would cancel the constant that a polynomial adds and subtracts in order to round.
        .barring(Simplify.PASS)
        .then(GuardCostlyWork.IN_KERNEL, "late, since legalising puts choices around loops");
  }
}

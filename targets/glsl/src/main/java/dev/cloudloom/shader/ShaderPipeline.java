package dev.cloudloom.shader;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.InlineForRates;
import dev.cloudloom.compiler.live.CacheSite;
import dev.cloudloom.compiler.live.FrameTable;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pass.AddCloudDistance;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.calls.FoldConstantCalls;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.calls.SpecialiseFunctions;
import dev.cloudloom.compiler.pass.loops.SplitDivergentLoop;
import dev.cloudloom.compiler.pass.loops.VectoriseOctaves;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pass.skip.ExposeOctaves;
import dev.cloudloom.compiler.pass.skip.GuardCostlyWork;
import dev.cloudloom.compiler.pass.skip.LeaveSettledFractals;
import dev.cloudloom.compiler.pass.skip.SkipMaskedWork;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.shader.pass.ClampImageReads;
import dev.cloudloom.shader.pass.ClampNestedFractions;
import dev.cloudloom.shader.pass.ConvertColors;
import dev.cloudloom.shader.pass.EncodeSpriteReads;
import dev.cloudloom.shader.pass.FlipDerivatives;
import dev.cloudloom.shader.pass.GroupInvariantTerms;
import dev.cloudloom.shader.pass.HoistInvariantArguments;
import dev.cloudloom.shader.pass.HoistToVertexStage;
import dev.cloudloom.shader.pass.LegaliseOperations;
import dev.cloudloom.shader.pass.RotateLoops;
import dev.cloudloom.shader.pass.ShortenRadianceMarches;
import dev.cloudloom.shader.pass.StoreArraysInTextures;
import dev.cloudloom.shader.pass.TabulateInVaryings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Every step from the front end's IR to what a statement tree is built from, for all the shader
 * targets. It is one list, read from top to bottom, and cut where an export may need several
 * shaders of one graph: Godot has one with the clock and one without, and each of those may divide
 * its work between the stages in a way for each renderer.
 */
public final class ShaderPipeline {
  private static final String TABULATE_SKY = "tabulate-sky";

  /**
   * Runs once for an export, for a graph with caches. Each program of the plan then takes the steps
   * below.
   */
  private static Pipeline<LivePlan> splitting(LivePlan.Cameras cameras) {
    return overPlan("caches")
        .thenOnWhole(
            Pass.required(AddCloudDistance.PASS.name(), plan -> plan.map(AddCloudDistance::apply)),
            "first, so that the display can take the distance from a cache")
        .thenOnWhole(
            Pass.required(
                "split-caches", plan -> LivePlan.withLayers(plan.display(), cameras).orElse(plan)),
            "before inlining, which removes the calls that mark the caches");
  }

  /** Runs once for an export, or for each program of its plan if the graph has caches. */
  private static final Pipeline<Program> OPTIMISING =
      SharedPipelines.common(
              Pipeline.over("shader", Program::allRoots, Program::withAllRoots)
                  .thenOnWhole(
                      Pass.required("bake-textures", TextureBaker.IN_MEMORY::bake),
                      "first, so that what follows sees one pass over textures")
                  .thenOnWhole(
                      AddCloudDistance.PASS,
                      "while each march is still a function with all its outputs"))
          .thenOnWhole(StoreArraysInTextures.PASS, "once inlining has shown the constant arrays")
          .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS);

  /** Runs once for an export, if the host keeps the time. */
  private static final Pipeline<Clock> CLOCKING =
      Clock.emptyPipeline()
          .then(InlineForRates.PASS, "so that the clock sees each rate beside its time")
          .thenOnWhole(
              Pass.required("add-clock", clock -> Clock.add(clock.program())),
              "straight after the common passes, so that every target finds the same motions")
          .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
          .then(
              SpecialiseFunctions.PASS, "since calls now pass far parts, on which they often agree")
          .cleanUp(RemoveDeadVariables.PASS, InlineCalls.SMALL)
          .then(
              InlineCalls.FOR_TABLES,
              "since the clock has made a version of a function for each use")
          .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS);

  /**
   * Runs once for an export, for a sky that has no cache on a host that gives it no vertex stage.
   */
  private static Pipeline<LivePlan> tabulating(UnaryOperator<LivePlan> addTable) {
    return overPlan("table")
        .thenOnWhole(
            Pass.optimisation(TABULATE_SKY, addTable),
            "after the clock, so that the table holds a motion's near and far parts apart");
  }

  /** Runs once for an export, for the display of a sky's caches on such a host. */
  private static final Pipeline<Program> EXPOSING =
      Pipeline.over("frame values", Program::allRoots, Program::withAllRoots)
          .then(FoldConstantCalls.PASS, "since a script cannot call what may read a texture")
          .cleanUp(Simplify.PASS, SpecialiseFunctions.PASS, Simplify.PASS, RemoveDeadVariables.PASS)
          .then(HoistInvariantArguments.PASS, "so that per-frame work leaves the functions")
          .cleanUp(RemoveDeadVariables.PASS)
          .repeated(HoistInvariantArguments.ROUNDS);

  /** Runs once for each shader. */
  private static Pipeline<Program> lowering(HostCapabilities host) {
    return Pipeline.over("lowering", Program::roots, Program::withRoots)
        .then(RemoveDeadVariables.PASS, "since a sky's other layers may have shared its functions")
        .then(FoldConstantCalls.PASS, "before costs are judged, since such calls cost little")
        .cleanUp(Simplify.PASS, SpecialiseFunctions.PASS, Simplify.PASS, RemoveDeadVariables.PASS)
        .then(InlineCalls.FOR_SWITCHES, "before guards, which need not repeat its branches")
        .then(EncodeSpriteReads.forHost(host), "early, so that guards and masks know its cost")
        .then(
            ShortenRadianceMarches.forHost(host), "before loops are split and their counts copied")
        .then(GuardCostlyWork.IN_SHADER, "late, since analyses cannot see through its choices")
        .then(LeaveSettledFractals.PASS, "before the next pass, which would unroll them")
        .then(ExposeOctaves.PASS, "so that the next pass sees each octave as a term")
        .cleanUp(RemoveDeadVariables.PASS, Simplify.PASS, LeaveSettledFractals.PASS)
        .repeated(ExposeOctaves.ROUNDS)
        .then(SkipMaskedWork.IN_SHADER, "while thresholds and blends are still single operations")
        .cleanUp(Simplify.PASS)
        .then(SplitDivergentLoop.PASS, "after guards and masks, which make more iterations idle")
        .cleanUp(RemoveDeadVariables.PASS)
        .then(VectoriseOctaves.PASS, "after those, since a vector's range says little of an octave")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .then(ClampNestedFractions.PASS, "once no pass will bring two more fractions together")
        .then(LegaliseOperations.PASS, "after the passes that match a smoothstep or a clamp")
        .barring(SkipMaskedWork.IN_SHADER)
        .then(FlipDerivatives.forHost(host), "after every pass that relies on what ddy means")
        .then(ConvertColors.forHost(host), "after inlining, which would copy the stand-in's body")
        .barring(InlineCalls.SMALL)
        .then(GroupInvariantTerms.PASS, "so that the next pass moves each group as one")
        .then(HoistInvariantArguments.PASS, "after legalising, whose guards can be hoisted too")
        .cleanUp(RemoveDeadVariables.PASS)
        .repeated(HoistInvariantArguments.ROUNDS);
  }

  /** Runs once for each number of varyings that a shader must fit. */
  private static Pipeline<StagedProgram> staging(HostCapabilities host) {
    return Pipeline.over("staging", StagedProgram::rootsOfBothStages, StagedProgram::withRoots)
        .then(TabulateInVaryings.forHost(host), "once each iteration's work is in its final form")
        .cleanUp(RemoveDeadVariables.PASS)
        .then(Simplify.PASS, "to fold what legalising, hoisting and tables have left")
        .then(ClampImageReads.PASS, "after the last simplify, which would delete its clamps")
        .barring(Simplify.PASS)
        .thenOnWhole(
            HoistToVertexStage.forHost(host), "after every rewrite, as it picks the IR's values")
        .thenOnWhole(RotateLoops.PASS, "last, since any rewrite makes the loops anew")
        .ensuring(LegaliseOperations.LEGAL);
  }

  private ShaderPipeline() {}

  private static Pipeline<LivePlan> overPlan(String name) {
    return Pipeline.over(
        name,
        plan -> plan.display().allRoots(),
        (plan, roots) -> new LivePlan(plan.display().withAllRoots(roots), plan.caches()));
  }

  /**
   * A graph's display and its caches' passes, not yet optimised; empty if no cache needs a pass.
   */
  static Optional<LivePlan> splitCaches(Program graph, LivePlan.Cameras cameras) {
    if (!CacheSite.isAnyIn(graph.allRoots())) {
      return Optional.empty();
    }
    return Optional.of(splitting(cameras).run(new LivePlan(graph, List.of()), graph.passOptions()))
        .filter(plan -> !plan.caches().isEmpty());
  }

  /** The same picture from faster IR. Bakes and long arrays have become texture parameters. */
  public static Program optimise(Program graph) {
    return OPTIMISING.run(graph, graph.passOptions());
  }

  /** An {@linkplain #optimise optimised} program, for a host that keeps the time. */
  public static Clock addClock(Program optimised) {
    Clock still = Clock.none(optimised);
    Clock clock =
        AddClock.readsTime(optimised.allRoots())
            ? CLOCKING.run(still, optimised.passOptions())
            : still;
    return clock.motions().isEmpty() ? still : clock;
  }

  /** A plan that draws a sky's costly per-frame values into a table; empty if it has none. */
  public static Optional<LivePlan> addTable(Clock clock) {
    LivePlan plain = new LivePlan(clock.program(), List.of());
    return Optional.of(
            tabulating(_ -> FrameTable.of(clock).orElse(plain))
                .run(plain, clock.program().passOptions()))
        .filter(plan -> !plan.caches().isEmpty());
  }

  /**
   * A display in which a script can find the per-frame values; empty if those are to stay in a
   * sky's pixels, since its table is turned off.
   */
  public static Optional<Program> exposeFrameValues(Program display) {
    return Optional.of(display)
        .filter(_ -> display.passOptions().allows(TABULATE_SKY))
        .map(_ -> EXPOSING.run(display, display.passOptions()));
  }

  /** An optimised program, with or without a clock, in operations that the host's language has. */
  public static Program lower(Program optimised, HostCapabilities host) {
    return lowering(host).run(optimised.withoutLayers(), optimised.passOptions());
  }

  /** A {@linkplain #lower lowered} program, divided between the stages and validated. */
  public static StagedProgram stage(Program lowered, HostCapabilities host) {
    StagedProgram staged = staging(host).run(StagedProgram.of(lowered), lowered.passOptions());
    StageValidator.check(staged, host);
    return staged;
  }

  /** Every pass of the list, in order. They are the same for any host. */
  public static List<Pass<?>> passes() {
    HostCapabilities any = new HostCapabilities(Map.of(), Map.of(), _ -> 0, false, true);
    return Stream.of(
            splitting(LivePlan.Cameras.SHARED),
            OPTIMISING,
            CLOCKING,
            tabulating(plan -> plan),
            lowering(any),
            staging(any))
        .flatMap(part -> part.passes().stream())
        .toList();
  }
}

package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.ClockChoices;
import dev.cloudloom.compiler.clock.Motion;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Query;
import java.util.List;
import java.util.stream.Stream;

/**
 * A program's picture, a query or a live pass, on its way through the passes. The motions, their
 * uniforms and the choices are those of a {@link dev.cloudloom.compiler.clock.Clock}.
 *
 * @param program as the front end made it; its own roots are not kept up to date
 * @param keyframes the images that it may read from caches
 * @param perEntry a query's arguments that each entry of a batch has its own of
 */
public record KernelIr(
    Program program,
    List<Value> roots,
    List<Motion> motions,
    List<Parameter> motionUniforms,
    ClockChoices choices,
    List<Parameter> keyframes,
    List<Parameter> perEntry) {

  public static KernelIr ofPicture(Program program) {
    return new KernelIr(
        program, program.roots(), List.of(), List.of(), ClockChoices.NONE, List.of(), List.of());
  }

  /** A query of a program. It takes over the picture's choices, so that both move alike. */
  public static KernelIr ofQuery(Program program, Query query, ClockChoices choices) {
    List<Parameter> perEntry =
        query.perEntryArguments().stream().map(Query.Argument::parameter).toList();
    return new KernelIr(
        program, List.of(query.value()), List.of(), List.of(), choices, List.of(), perEntry);
  }

  /** A program of this picture's live plan, which also moves alike. */
  public KernelIr ofLive(Program pass, LivePlan plan) {
    List<Parameter> images =
        plan.caches().stream()
            .map(CachePlan::uniforms)
            .flatMap(each -> Stream.of(each.older().image(), each.newer().image()))
            .toList();
    return new KernelIr(pass, pass.roots(), List.of(), List.of(), choices, images, List.of());
  }

  public KernelIr withRoots(List<Value> roots) {
    return new KernelIr(program, roots, motions, motionUniforms, choices, keyframes, perEntry);
  }

  public KernelIr withClock(AddClock.Result clock) {
    return new KernelIr(
        program,
        clock.roots(),
        clock.motions(),
        clock.uniforms(),
        clock.choices(),
        keyframes,
        perEntry);
  }
}

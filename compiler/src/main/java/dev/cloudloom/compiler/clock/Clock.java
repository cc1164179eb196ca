package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.analysis.ParameterFlow;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * A graph whose host keeps the time, in double precision, and tells it how far each of its motions
 * has come.
 *
 * @param program the graph's, with the uniforms after its own parameters
 * @param motions scalars, made of core primitives
 * @param uniforms {@code vec4}s. Read as one list of floats, they hold each motion's near part and
 *     then its far part
 */
public record Clock(
    Program program, List<Motion> motions, List<Parameter> uniforms, ClockChoices choices) {
  /**
   * Up to this many seconds a float's steps are under a sixtieth of a frame at 60 frames a second,
   * so renderers and kernels compute with a float {@code time} just as the graph is written.
   */
  public static final double FLOAT_SECONDS = 4096;

  /**
   * The clock of a program as the front end made it, for a renderer that has no pipeline of its
   * own.
   */
  public static Clock of(Program program, AddClock.Time time) {
    return SharedPipelines.common(emptyPipeline())
        .then(InlineForRates.PASS, "so that the clock sees each rate beside its time")
        .thenOnWhole(
            Pass.required("add-clock", clock -> add(clock.program(), time)),
            "where every target adds it, so that all have the same motions")
        .run(none(program), program.passOptions());
  }

  /** An empty pipeline over the roots of a clock's program. */
  public static Pipeline<Clock> emptyPipeline() {
    return Pipeline.over(
        "clock",
        clock -> clock.program().allRoots(),
        (clock, roots) -> clock.with(clock.program().withAllRoots(roots)));
  }

  /** For a program that has not been given a clock, or needs none. */
  public static Clock none(Program program) {
    return new Clock(program, List.of(), List.of(), ClockChoices.NONE);
  }

  /** The same clock, with its program rewritten. */
  public Clock with(Program rewritten) {
    return new Clock(rewritten, motions, uniforms, choices);
  }

  /**
   * The clock of a program that has been through {@link SharedPipelines#common} and {@link
   * InlineForRates}. The result never reads {@code time}.
   */
  public static Clock add(Program program) {
    return add(program, AddClock.Time.REMOVED);
  }

  /** The same, with a choice of what becomes of {@code time}. */
  public static Clock add(Program program, AddClock.Time time) {
    AddClock.Result clocked =
        AddClock.apply(program.allRoots(), program.parameters(), time, ClockChoices.NONE);
    Settings zeros = Settings.NONE;
    for (Parameter uniform : clocked.uniforms()) {
      zeros = zeros.with(uniform, Literal.of(Type.VEC4, 0));
    }
    return new Clock(
        program.withAllRoots(clocked.roots()).withMore(zeros),
        clocked.motions(),
        clocked.uniforms(),
        clocked.choices());
  }

  /**
   * Whether a blend between presets may pass through the values between. If not it switches half
   * way, since every step would be a jump.
   */
  public boolean canBlend(Parameter parameter) {
    return canBlend(parameter, program.allRoots(), choices.scales());
  }

  static boolean canBlend(Parameter parameter, List<Value> roots, Collection<Parameter> scales) {
    return parameter.type().item() instanceof Type.Vector(Scalar scalar, _)
        && (scalar == Scalar.FLOAT || scalar == Scalar.INT)
        && !scales.contains(parameter)
        && !seeds(roots).contains(parameter);
  }

  /**
   * The parameters that act as seeds: those that are hashed, other than as part of a pixel's
   * position.
   */
  private static Set<Parameter> seeds(List<Value> roots) {
    ParameterFlow flow = new ParameterFlow(roots);
    return flow.of(
        Walk.everything(roots).stream()
            .filter(value -> value.is(Op.TO_UINT) && !flow.readsPixel(value))
            .toList());
  }
}

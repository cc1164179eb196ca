package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.ParameterFlow;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Fingerprint;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.Scalarise;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.PassOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Moves timekeeping out of the shader and into the host. {@code speed * time} jumps when the speed
 * changes, and after a day a float cannot tell one frame from the next. So each such product
 * becomes a {@link Motion}, which the host accumulates in a double and sends as a near and a far
 * part.
 *
 * <pre>
 * before:  fract(uv.x + speed * time)
 * after:   fract(uv.x + near + fract(far))     with near + far += speed * dt on the host
 * </pre>
 *
 * <p>{@link IntegrateMotions} finds the motions, and {@link SplitMotions} keeps their parts apart.
 * Those that carry a noise on a float hash are left to {@link RestartLattices}.
 */
public final class AddClock {
  private static final String GROUP = "Clock";

  /** Rates are compiled for the host, which has only scalars and no functions of the graph's. */
  private static final Pipeline<List<Value>> FOR_HOST =
      Pipeline.overRoots("clock's rates")
          .then(InlineCalls.ALL, "first, since a host has none of the graph's functions")
          .then(ExpandComposites.PASS, "since a host's language has only core primitives")
          .then(Scalarise.PASS, "since each component is a motion of its own")
          .then(Simplify.PASS, "last, to show which components stand still");

  /** What becomes of the graph's own arithmetic on {@code time}. */
  public enum Time {
    /** It is removed, and the motions take its place. */
    REMOVED,
    /**
     * It stays, and the motions are added to it. The host sets either {@code time} or the motions
     * to zero. With the motions at zero the result has every bit of the original's.
     */
    KEPT
  }

  /** The new roots. {@link Clock} says what the rest are. */
  public record Result(
      List<Value> roots, List<Motion> motions, List<Parameter> uniforms, ClockChoices choices) {
    /** For roots that have not been given a clock, or need none. */
    public static Result without(List<Value> roots) {
      return new Result(roots, List.of(), List.of(), ClockChoices.NONE);
    }
  }

  private AddClock() {}

  /**
   * The roots with a clock.
   *
   * @param parameters the graph's, whose names the new uniforms avoid
   * @param picture the choices for a picture that these roots must stay in step with
   */
  public static Result apply(
      List<Value> roots, List<Parameter> parameters, Time time, ClockChoices picture) {
    if (!readsTime(roots)) {
      return Result.without(roots);
    }
    // A parameter that is in a rate must not also scale a motion in the shader. If `x / size` were
    // a motion of its own, a change of size would part it from `x` in `x - size * floor(x / size)`.
    Set<Parameter> barred = new HashSet<>(picture.scales());
    while (true) {
      Result result = split(IntegrateMotions.apply(roots, barred, time), parameters, picture);
      List<Value> rates = result.motions.stream().map(Motion::rate).toList();
      List<Parameter> scales = result.choices.scales();
      if (Collections.disjoint(new ParameterFlow(rates).of(rates), scales)
          || !barred.addAll(scales)) {
        return result;
      }
    }
  }

  /** Whether the roots depend on {@code time}. */
  public static boolean readsTime(List<Value> roots) {
    return Walk.everything(roots).stream()
        .anyMatch(value -> value.expr() instanceof Expr.Input(Builtin in) && in == Builtin.TIME);
  }

  private static Result split(
      IntegrateMotions.Result integrated, List<Parameter> parameters, ClockChoices picture) {
    Map<Parameter, Motion> all = integrated.motions();
    Set<Parameter> known =
        picture.restarting().isEmpty()
            ? Set.of()
            : all.keySet().stream()
                .filter(
                    uniform ->
                        picture
                            .restarting()
                            .contains(fingerprint(requireNonNull(all.get(uniform)))))
                .collect(Collectors.toSet());
    Set<Parameter> hashed = FloatHashes.motionsInto(integrated.roots(), all.keySet(), known);
    Map<Parameter, List<Motion>> terms = terms(integrated, hashed);
    Map<Motion, List<Motion>> components =
        components(terms.values().stream().flatMap(List::stream).toList());
    List<Motion> motions =
        components.values().stream()
            .flatMap(List::stream)
            .filter(motion -> !motion.rate().isAll(0))
            .distinct()
            .toList();
    List<Parameter> uniforms = uniforms(parameters, (motions.size() + 1) / 2);
    NearFarArithmetic pairs = new NearFarArithmetic();
    Map<Parameter, Value> readings = new HashMap<>();
    terms.forEach(
        (uniform, own) -> {
          List<Value> read = new ArrayList<>();
          for (Motion term : own) {
            List<Integer> places =
                requireNonNull(components.get(term)).stream().map(motions::indexOf).toList();
            Value near = read(pairs.ir(), uniforms, places, 0);
            read.add(pairs.of(near, read(pairs.ir(), uniforms, places, 1), PairKind.MOTION));
          }
          readings.put(uniform, hashed.contains(uniform) ? forHash(pairs, read) : read.getFirst());
        });
    SplitMotions.Arithmetic arithmetic =
        hashed.isEmpty() ? pairs::redo : new RestartLattices(integrated.roots(), pairs);
    List<Value> roots = SplitMotions.apply(integrated.roots(), pairs, arithmetic, readings);
    Set<Parameter> scaling = new ParameterFlow(roots).of(pairs.scales());
    Set<String> restarting =
        hashed.stream().map(all::get).map(AddClock::fingerprint).collect(Collectors.toSet());
    List<Parameter> scales = parameters.stream().filter(scaling::contains).toList();
    return new Result(roots, motions, uniforms, new ClockChoices(scales, restarting));
  }

  /** The same for one motion in a picture and in its query, whichever calls each has inlined. */
  private static String fingerprint(Motion motion) {
    return Fingerprint.of(FOR_HOST.run(List.of(motion.clock(), motion.rate()), PassOptions.ALL));
  }

  /**
   * For each uniform that the program reads in place of a motion, the motions that add up to it. A
   * keyed rate is a mean since time 0, so its motion cannot restart.
   */
  private static Map<Parameter, List<Motion>> terms(
      IntegrateMotions.Result integrated, Set<Parameter> hashed) {
    Map<Parameter, List<Motion>> terms = new LinkedHashMap<>();
    for (Value value : Walk.everything(integrated.roots())) {
      if (value.expr() instanceof Expr.Uniform(Parameter uniform)
          && integrated.motions().containsKey(uniform)) {
        Motion motion = integrated.motions().get(uniform);
        boolean restarts = hashed.contains(uniform) && !readsTime(List.of(motion.rate()));
        terms.put(uniform, restarts ? RestartLattices.atRestart(motion) : List.of(motion));
      }
    }
    return terms;
  }

  /** The distance since the last restart as a near part, and any before that as a far part. */
  private static Value forHash(NearFarArithmetic pairs, List<Value> terms) {
    Value recent = pairs.whole(terms.getFirst());
    return terms.size() == 1
        ? recent
        : pairs.of(
            recent, pairs.whole(terms.getLast()), PairKind.MOTION.with(PairKind.Far.OPTIONAL));
  }

  /** Each motion's components, in a host's operations. */
  private static Map<Motion, List<Motion>> components(List<Motion> vectors) {
    List<Value> roots = new ArrayList<>();
    vectors.forEach(motion -> roots.addAll(List.of(motion.clock(), motion.rate())));
    Iterator<Value> scalars = FOR_HOST.run(roots, PassOptions.ALL).iterator();
    Map<Motion, List<Motion>> components = new LinkedHashMap<>();
    for (Motion vector : vectors) {
      Value clock = scalars.next();
      List<Motion> motions = new ArrayList<>();
      while (motions.size() < vector.rate().type().length()) {
        motions.add(new Motion(scalars.next(), clock));
      }
      components.put(vector, motions);
    }
    return components;
  }

  private static List<Parameter> uniforms(List<Parameter> others, int count) {
    Set<String> taken = others.stream().map(Parameter::name).collect(Collectors.toSet());
    Names names = new Names(taken::contains);
    List<Parameter> uniforms = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      uniforms.add(
          new Parameter(
              names.fresh("motion" + i),
              Type.VEC4,
              Parameter.Role.NUMBER,
              Parameter.Storage.MATERIAL,
              null,
              Parameter.Sampling.DEFAULT,
              GROUP,
              i > 0 ? "" : "How far things have moved, each as a near and a far part."));
    }
    return uniforms;
  }

  /**
   * The near or the far parts of some motions, as a vector. A motion with no uniform reads as zero.
   */
  private static Value read(Builder ir, List<Parameter> uniforms, List<Integer> places, int part) {
    List<Value> scalars = new ArrayList<>();
    for (int place : places) {
      scalars.add(
          place < 0
              ? ir.number(0)
              : ir.element(ir.uniform(uniforms.get(place / 2)), place % 2 * 2 + part));
    }
    return ir.vector(scalars);
  }
}

package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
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
 * A graph whose host keeps the time, in double precision. It never reads {@code time}, only how far
 * each of its motions has come.
 *
 * @param program the graph's, with the uniforms after its own parameters
 * @param motions scalars, made of core primitives
 * @param uniforms {@code vec4}s. Read as one list of floats, they hold each motion's near part and
 *     then its far part
 * @param scales the parameters that stretch a distance already covered, so that changing one may
 *     move the picture far
 */
public record Clock(
    Program program, List<Motion> motions, List<Parameter> uniforms, List<Parameter> scales) {
  private static final String GROUP = "Clock";

  /** A graph that never moves has no motions. */
  public static Clock of(Program program) {
    List<Value> roots = SharedPipelines.forShaders(program.roots());
    // A parameter that is in a rate must not also scale a motion in the shader. If `x / size` were
    // a motion of its own, a change of size would part it from `x` in `x - size * floor(x / size)`.
    Set<Parameter> barred = new HashSet<>();
    while (true) {
      Clock clock = of(program, Integrate.apply(roots, barred));
      List<Value> rates = clock.motions.stream().map(Motion::rate).toList();
      if (Collections.disjoint(new Sources(rates).of(rates), clock.scales)
          || !barred.addAll(clock.scales)) {
        return clock;
      }
    }
  }

  /**
   * Whether a blend between presets may pass through the values between. If not it switches half
   * way, since every step would be a jump.
   */
  public boolean canBlend(Parameter parameter) {
    return parameter.type() instanceof Type.Vector(Scalar scalar, _)
        && (scalar == Scalar.FLOAT || scalar == Scalar.INT)
        && !scales.contains(parameter)
        && !seeds().contains(parameter);
  }

  /** What is hashed, other than as part of a pixel's place. */
  private Set<Parameter> seeds() {
    Sources sources = new Sources(program.roots());
    return sources.of(
        Walk.everything(program.roots()).stream()
            .filter(value -> value.is(Op.TO_UINT) && !sources.readsPixel(value))
            .toList());
  }

  private static Clock of(Program program, Integrate.Result integrated) {
    Map<Parameter, List<Motion>> components = components(integrated);
    List<Motion> motions =
        components.values().stream()
            .flatMap(List::stream)
            .filter(motion -> !motion.rate().isAll(0))
            .distinct()
            .toList();
    if (components.isEmpty()) {
      return new Clock(program, List.of(), List.of(), List.of());
    }
    List<Parameter> uniforms = uniforms(program, (motions.size() + 1) / 2);
    Pairs pairs = new Pairs();
    Map<Parameter, Value> readings = new HashMap<>();
    components.forEach(
        (motion, scalars) -> {
          List<Integer> places = scalars.stream().map(motions::indexOf).toList();
          Value near = read(pairs.ir(), uniforms, places, 0);
          readings.put(motion, pairs.of(near, read(pairs.ir(), uniforms, places, 1), 1));
        });
    List<Value> roots = Split.apply(integrated.roots(), pairs, readings);
    Validator.check(roots);
    Set<Parameter> scaling = new Sources(roots).of(pairs.scales());
    List<Parameter> scales = program.parameters().stream().filter(scaling::contains).toList();
    return new Clock(extend(program.withRoots(roots), uniforms), motions, uniforms, scales);
  }

  /** For each uniform that the program reads in place of a motion, that motion's components. */
  private static Map<Parameter, List<Motion>> components(Integrate.Result integrated) {
    List<Parameter> read = new ArrayList<>();
    List<Value> vectors = new ArrayList<>();
    for (Value value : Walk.everything(integrated.roots())) {
      if (value.expr() instanceof Expr.Uniform(Parameter uniform)
          && integrated.motions().get(uniform) instanceof Motion(Value rate, Value clock)) {
        read.add(uniform);
        vectors.addAll(List.of(clock, rate));
      }
    }
    Iterator<Value> scalars = SharedPipelines.forKernels(vectors).iterator();
    Map<Parameter, List<Motion>> components = new LinkedHashMap<>();
    for (Parameter uniform : read) {
      Value clock = scalars.next();
      List<Motion> motions = new ArrayList<>();
      while (motions.size() < uniform.type().length()) {
        motions.add(new Motion(scalars.next(), clock));
      }
      components.put(uniform, motions);
    }
    return components;
  }

  private static List<Parameter> uniforms(Program program, int count) {
    Set<String> taken =
        program.parameters().stream().map(Parameter::name).collect(Collectors.toSet());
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

  /** One part of each of some motions, as a vector. One that has no place stands still. */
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

  private static Program extend(Program program, List<Parameter> uniforms) {
    Settings zeros = Settings.NONE;
    for (Parameter uniform : uniforms) {
      zeros = zeros.with(uniform, Literal.of(Type.VEC4, 0));
    }
    return program.withMore(zeros);
  }
}

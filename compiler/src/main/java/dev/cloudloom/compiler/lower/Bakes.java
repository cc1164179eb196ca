package dev.cloudloom.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.check.Problems;
import dev.cloudloom.compiler.check.Refusal;
import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.program.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lowers the primitives behind {@code bake}. The core samples a field at {@link #pixel}, which
 * nothing else in a graph can read, so whatever else the sample reads would be frozen by the bake.
 */
record Bakes(Run run) {
  private static final long MOST_BYTES = 16 << 20;

  private static final int MOST_BAKES = 64;

  /** In all of a graph's bakes. Each takes four bytes once it is computed. */
  private static final long MOST_PIXELS = 32 << 20;

  /** Of primitives on scalars, with every loop taking all its turns. */
  private static final double MOST_STEPS_A_PIXEL = 1e6;

  private static final double MOST_STEPS = 1e11;

  /** The centre of the pixel being baked, with a volume's slices one below the other. */
  Value pixel() {
    Builder ir = run.code.ir;
    return ir.vector(ir.input(Builtin.COLUMN), ir.input(Builtin.ROW));
  }

  /** The texture of a value at every {@link #pixel}. */
  Lowered texture(Value value, Value size) {
    Literal sides = size.literal();
    if (sides == null) {
      throw run.notConstant(size, run.site(), "a bake's `size`");
    }
    boolean volume = sides.type().length() == 3;
    int width = sides.bits(0);
    int height = sides.bits(1);
    int depth = volume ? sides.bits(2) : 1;
    long pixels = (long) width * height * depth;
    int channels = value.type().length() == 3 ? 4 : value.type().length();
    if (pixels * channels > MOST_BYTES) {
      throw new Refusal(
          run.site(),
          "this bake would take "
              + Math.ceilDiv(pixels * channels, 1 << 20)
              + " MiB, and the most allowed is 16; lower its `size`, or bake fewer components");
    }
    Value alone = SharedPipelines.bound(List.of(alone(value))).getFirst();
    double steps = steps(List.of(alone), new HashMap<>());
    if (steps > MOST_STEPS_A_PIXEL || steps * pixels > MOST_STEPS) {
      throw new Refusal(
          run.site(),
          "this bake could take more than a million operations a pixel, or 100 billion in all;"
              + " lower its `size`, or the counts of its loops");
    }
    Texture texture =
        Oven.texture(
            width, height, depth, alone, run.images.readBy(List.of(alone)), run.loader.assets());
    count(texture);
    return ResourceTerms.pixels(
        run.binding().isEmpty() ? "baked" : run.binding(),
        volume ? ValueType.Resource.TEXTURE3D : ValueType.Resource.TEXTURE2D,
        new Parameter.Sampling(true, true, false),
        texture);
  }

  private void count(Texture texture) {
    run.baked.add(texture);
    long pixels =
        run.baked.stream().mapToLong(it -> (long) it.width() * it.height() * it.depth()).sum();
    if (run.baked.size() > MOST_BAKES || pixels > MOST_PIXELS) {
      throw run.code.pastLimit(
          run.site(),
          "a graph has at most 64 bakes, with as many pixels in all as two of 256x256x256;"
              + " lower a `size`, or bake several values as one vector");
    }
  }

  /** The value as a program of its own, if it reads nothing that can change. */
  private Value alone(Value value) {
    // Variables become uniforms, so that pruning can tell which of them matter.
    Builder ir = new Builder();
    Map<Value, Value> standIns = new HashMap<>();
    Set<Parameter> varying = new HashSet<>();
    for (Scope scope : value.freeScopes()) {
      for (Value variable : scope.variables()) {
        Parameter standIn = Parameter.of(requireNonNull(variable.name()), variable.type());
        varying.add(standIn);
        standIns.put(variable, ir.uniform(standIn));
      }
    }
    List<Value> roots =
        RemoveDeadVariables.apply(new Rewriter(ir).instantiate(List.of(value), standIns));
    Settings written = run.images.readBy(roots);
    Set<String> parameters = new LinkedHashSet<>();
    Set<String> others = new LinkedHashSet<>();
    for (Value each : Walk.everything(roots)) {
      if (Quads.isDerivative(each)) {
        throw new Refusal(run.site(), "a bake has no screen, so it cannot take a derivative");
      } else if (each.expr() instanceof Expr.Input(Builtin builtin)
          && builtin != Builtin.COLUMN
          && builtin != Builtin.ROW) {
        others.add("`" + builtin.word() + "`");
      } else if (each.expr() instanceof Expr.Uniform(Parameter parameter)
          && !written.values().containsKey(parameter)) {
        boolean declared =
            !varying.contains(parameter) && parameter.storage() != Parameter.Storage.SCENE;
        (declared ? parameters : others).add("`" + parameter.name() + "`");
      }
    }
    if (!parameters.isEmpty() || !others.isEmpty()) {
      throw run.awaitsCall(value) ? Refusal.silent() : frozen(parameters, others);
    }
    return roots.getFirst();
  }

  private Refusal frozen(Set<String> parameters, Set<String> others) {
    List<String> names =
        Stream.concat(parameters.stream().map(name -> "the parameter " + name), others.stream())
            .toList();
    String them = names.size() == 1 ? "it" : "them";
    return new Refusal(
        run.site(),
        "a bake is computed once, so it would freeze "
            + Problems.listed(names, "and")
            + "; use "
            + them
            + " after the bake or in its `at`"
            + (parameters.isEmpty() ? "" : ", or change `param` to `option`"));
  }

  /** At least as many as it takes: a value counts once for each turn of every loop around it. */
  private static double steps(List<Value> roots, Map<Function, Double> functions) {
    Map<Scope, Double> turns = new HashMap<>();
    double total = 0;
    // Backwards, so that a loop comes before what is inside it.
    for (Value value : Walk.values(roots).reversed()) {
      double times =
          value.freeScopes().stream()
              .mapToDouble(scope -> turns.getOrDefault(scope, 1.0))
              .max()
              .orElse(1);
      if (value.expr() instanceof Expr.Loop loop) {
        turns.put(loop.scope(), times * loop.limit());
      } else if (value.expr() instanceof Expr.Apply) {
        total += times * value.type().components();
      } else if (value.expr() instanceof Expr.Call(Function function, List<Value> _)) {
        Double known = functions.get(function);
        if (known == null) {
          known = steps(function.results(), functions);
          functions.put(function, known);
        }
        total += times * known;
      }
    }
    return total;
  }
}

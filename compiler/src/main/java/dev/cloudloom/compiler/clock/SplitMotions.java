package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * After days, a float cannot hold both how far the clouds have come and one frame's step. So each
 * motion arrives as a far part, which changes seldom, and a small near part. This keeps the two
 * apart through loops and calls, and {@link NearFarArithmetic} does so through each operation.
 *
 * <pre>
 * before:  function noise(at) = ...;          noise(uv * 4 + motion)
 * after:   function noise(at, at_far) = ...;  noise(uv * 4 + near, far)
 * </pre>
 */
final class SplitMotions extends Rewriter {
  /** A function, for arguments of certain {@link NearFarArithmetic#depth depths}. */
  private record Use(Function old, List<Integer> depths) {}

  /** The function that serves a use, and the depths of the old one's results. */
  private record Version(Function function, List<Integer> depths) {}

  private final NearFarArithmetic pairs;
  private final Map<Parameter, Value> motions;
  private final Map<Use, Version> versions = new HashMap<>();

  private SplitMotions(Builder ir, NearFarArithmetic pairs, Map<Parameter, Value> motions) {
    super(ir);
    this.pairs = pairs;
    this.motions = motions;
  }

  /** Replaces each of some uniforms with a pair. */
  static List<Value> apply(
      List<Value> roots, NearFarArithmetic pairs, Map<Parameter, Value> motions) {
    return new SplitMotions(pairs.ir(), pairs, motions)
        .run(roots).stream().map(pairs::whole).toList();
  }

  @Override
  protected Value rewrite(Value old) {
    return switch (old.expr()) {
      case Expr.Uniform(Parameter parameter) when motions.containsKey(parameter) ->
          motions.get(parameter);
      case Expr.Loop loop -> loop(loop);
      case Expr.Call(Function function, List<Value> arguments) -> call(function, get(arguments));
      case Expr.Apply _, Expr.Construct _, Expr.Swizzle _, Expr.Element _ ->
          pairs.redo(old, get(old.operands()));
      case Expr.Constant _, Expr.Input _, Expr.Uniform _, Expr.Variable _, Expr.Result _ ->
          super.rewrite(old);
    };
  }

  private Value call(Function old, List<Value> arguments) {
    Use use = new Use(old, depths(arguments));
    Version version = versions.get(use);
    if (version == null) {
      Scope scope = new Scope();
      List<Value> results =
          instantiate(old.results(), declare(old.parameters(), use.depths(), scope));
      List<Integer> depths = depths(results);
      version =
          new Version(ir.function(old.name(), old.doc(), scope, flatten(results, depths)), depths);
      versions.put(use, version);
    }
    return gather(ir.call(version.function(), flatten(arguments, use.depths())), version.depths());
  }

  /** A carried value is a pair if it starts as one, or if any iteration makes it one. */
  private Value loop(Expr.Loop old) {
    List<Value> initial = get(old.initial());
    List<Integer> depths = widen(depths(initial), get(old.next()));
    if (depths.stream().allMatch(depth -> depth == 0)) {
      return ir.loop(copy(old));
    }
    while (true) {
      Scope scope = new Scope();
      Map<Value, Value> given = declare(List.of(old.counter()), List.of(0), scope);
      given.putAll(declare(old.carried(), depths, scope));
      Walk.border(old.scope(), old.body()).forEach(outer -> given.put(outer, get(outer)));
      List<Value> body = instantiate(old.body(), given);
      List<Value> next = body.subList(0, depths.size());
      List<Integer> widened = widen(depths, next);
      if (widened.equals(depths)) {
        Expr.Loop loop =
            new Expr.Loop(
                scope,
                get(old.count()),
                old.limit(),
                flatten(initial, depths),
                flatten(next, depths),
                body.getLast(),
                List.of());
        return gather(ir.loop(loop), depths);
      }
      depths = widened;
    }
  }

  private List<Integer> depths(List<Value> values) {
    return values.stream().map(pairs::depth).toList();
  }

  private List<Integer> widen(List<Integer> depths, List<Value> values) {
    List<Integer> widened = new ArrayList<>();
    for (int i = 0; i < depths.size(); i++) {
      widened.add(depths.get(i) > 0 ? depths.get(i) : pairs.depth(values.get(i)));
    }
    return widened;
  }

  private Map<Value, Value> declare(List<Value> old, List<Integer> depths, Scope scope) {
    Map<Value, Value> fresh = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      Value variable = old.get(i);
      String name = requireNonNull(variable.name());
      Value near = ir.variable(scope, name, variable.type());
      int depth = depths.get(i);
      fresh.put(
          variable,
          depth == 0
              ? near
              : pairs.of(near, ir.variable(scope, name + "_far", variable.type()), depth));
    }
    return fresh;
  }

  private List<Value> flatten(List<Value> values, List<Integer> depths) {
    List<Value> flat = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      flat.add(pairs.near(values.get(i)));
      if (depths.get(i) > 0) {
        flat.add(pairs.far(values.get(i)));
      }
    }
    return flat;
  }

  private Value gather(Value tuple, List<Integer> depths) {
    if (depths.stream().allMatch(depth -> depth == 0)) {
      return tuple;
    }
    Iterator<Value> flat = ir.results(tuple).iterator();
    List<Value> members = new ArrayList<>();
    for (int depth : depths) {
      members.add(depth == 0 ? flat.next() : pairs.of(flat.next(), flat.next(), depth));
    }
    return ir.tuple(members);
  }
}

package dev.cloudloom.compiler.clock;

import static java.util.Objects.requireNonNull;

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
  /** The rules for one operation. */
  interface Arithmetic {
    /** The operation again, on operands that may be pairs. */
    Value redo(Value old, List<Value> operands);
  }

  /** A function, and which of a call's arguments are pairs. */
  private record CallKinds(Function old, List<PairKind> kinds) {}

  /** A function's copy for some kinds of argument, and the kinds of the original's results. */
  private record Version(Function function, List<PairKind> kinds) {}

  private final NearFarArithmetic pairs;
  private final Arithmetic arithmetic;
  private final Map<Parameter, Value> motions;
  private final Map<CallKinds, Version> versions = new HashMap<>();

  private SplitMotions(
      NearFarArithmetic pairs, Arithmetic arithmetic, Map<Parameter, Value> motions) {
    super(pairs.ir());
    this.arithmetic = arithmetic;
    this.pairs = pairs;
    this.motions = motions;
  }

  /** Replaces each of some uniforms with a pair. */
  static List<Value> apply(
      List<Value> roots,
      NearFarArithmetic pairs,
      Arithmetic arithmetic,
      Map<Parameter, Value> motions) {
    return new SplitMotions(pairs, arithmetic, motions)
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
          arithmetic.redo(old, get(old.operands()));
      case Expr.Constant _, Expr.Input _, Expr.Uniform _, Expr.Variable _, Expr.Result _ ->
          super.rewrite(old);
    };
  }

  private Value call(Function old, List<Value> arguments) {
    CallKinds use = new CallKinds(old, kinds(arguments));
    Version version = versions.get(use);
    if (version == null) {
      Scope scope = new Scope();
      List<Value> results =
          instantiate(old.results(), declare(old.parameters(), use.kinds(), scope));
      List<PairKind> kinds = kinds(results);
      version =
          new Version(ir.function(old.name(), old.doc(), scope, flatten(results, kinds)), kinds);
      versions.put(use, version);
    }
    return gather(ir.call(version.function(), flatten(arguments, use.kinds())), version.kinds());
  }

  /** A carried value is a pair if it starts as one, or if any iteration makes it one. */
  private Value loop(Expr.Loop old) {
    List<Value> initial = get(old.initial());
    List<PairKind> kinds = widen(kinds(initial), get(old.next()));
    if (kinds.stream().noneMatch(PairKind::isPair)) {
      return ir.loop(copy(old));
    }
    while (true) {
      Scope scope = new Scope();
      Map<Value, Value> given = declare(List.of(old.counter()), List.of(PairKind.NONE), scope);
      given.putAll(declare(old.carried(), kinds, scope));
      Walk.border(old.scope(), old.body()).forEach(outer -> given.put(outer, get(outer)));
      List<Value> body = instantiate(old.body(), given);
      List<Value> next = body.subList(0, kinds.size());
      List<PairKind> widened = widen(kinds, next);
      if (widened.equals(kinds)) {
        Expr.Loop loop =
            new Expr.Loop(
                scope,
                get(old.count()),
                old.limit(),
                flatten(initial, kinds),
                flatten(next, kinds),
                body.getLast(),
                List.of());
        return gather(ir.loop(loop), kinds);
      }
      kinds = widened;
    }
  }

  private List<PairKind> kinds(List<Value> values) {
    return values.stream().map(pairs::kind).toList();
  }

  private List<PairKind> widen(List<PairKind> kinds, List<Value> values) {
    List<PairKind> widened = new ArrayList<>();
    for (int i = 0; i < kinds.size(); i++) {
      widened.add(kinds.get(i).widened(pairs.kind(values.get(i))));
    }
    return widened;
  }

  private Map<Value, Value> declare(List<Value> old, List<PairKind> kinds, Scope scope) {
    Map<Value, Value> fresh = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      Value variable = old.get(i);
      String name = requireNonNull(variable.name());
      Value near = ir.variable(scope, name, variable.type());
      PairKind kind = kinds.get(i);
      fresh.put(
          variable,
          !kind.isPair()
              ? near
              : pairs.of(near, ir.variable(scope, name + "_far", variable.type()), kind));
    }
    return fresh;
  }

  private List<Value> flatten(List<Value> values, List<PairKind> kinds) {
    List<Value> flat = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      flat.add(pairs.near(values.get(i)));
      if (kinds.get(i).isPair()) {
        flat.add(pairs.far(values.get(i)));
      }
    }
    return flat;
  }

  private Value gather(Value tuple, List<PairKind> kinds) {
    if (kinds.stream().noneMatch(PairKind::isPair)) {
      return tuple;
    }
    Iterator<Value> flat = ir.results(tuple).iterator();
    List<Value> members = new ArrayList<>();
    for (PairKind kind : kinds) {
      members.add(!kind.isPair() ? flat.next() : pairs.of(flat.next(), flat.next(), kind));
    }
    return ir.tuple(members);
  }
}

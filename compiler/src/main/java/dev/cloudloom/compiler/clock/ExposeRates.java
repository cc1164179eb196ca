package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.Marker;
import dev.cloudloom.grammar.InputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings each rate next to the {@code time} that it multiplies, in IR that is not optimised yet.
 * {@link InlineForRates} cannot be used there, since later steps look for marches and caches by
 * their calls. So a large function that is given the time is copied with its per-frame arguments
 * written in, and only a small one is inlined.
 *
 * <pre>
 * before:  function drift(at, pace, t) = noise(at + pace * t);        drift(uv, speed, time)
 * after:   function drift(at, pace, t) = noise(at + speed * time);    drift(uv, speed, time)
 * </pre>
 */
final class ExposeRates extends Rewriter {
  private static final int SMALL_BODY = 16;

  /** Of the values that one graph may come to, as for inlining. */
  private static final int MAX_VALUES = 750_000;

  private final Map<Copy, Function> copies = new HashMap<>();
  private final Set<Value> seen = new HashSet<>();
  private final Set<Value> timed = new HashSet<>();
  private final Set<Value> varying = new HashSet<>();
  private int rewritten;

  /** A function, and the new values that some of its parameters have. */
  private record Copy(Function function, Map<Value, Value> known) {}

  @Override
  protected Value rewrite(Value old) {
    if (++rewritten > MAX_VALUES) {
      throw new InputException(
          "to play its keys, this graph needs more than "
              + MAX_VALUES
              + " operations; sample its fields fewer times, or in a `repeat`");
    }
    if (!(old.expr() instanceof Expr.Call(Function function, List<Value> written))
        || Marker.isMarker(function)) {
      return super.rewrite(old);
    }
    List<Value> arguments = get(written);
    Walk.values(arguments, value -> !seen.contains(value)).forEach(this::classify);
    if (Collections.disjoint(timed, arguments)) {
      return super.rewrite(old);
    }
    Map<Value, Value> known = pair(function.parameters(), arguments);
    if ((Collections.disjoint(varying, arguments) || function.body().size() <= SMALL_BODY)
        && !Walk.hasLoops(function.results())) {
      return ir.tuple(instantiate(function.results(), known));
    }
    known.values().removeIf(varying::contains);
    Copy wanted = new Copy(function, known);
    Function copy = copies.get(wanted);
    if (copy == null) {
      copy = make(wanted);
      copies.put(wanted, copy);
    }
    return ir.call(copy, arguments);
  }

  private Function make(Copy wanted) {
    Function function = wanted.function();
    Scope scope = new Scope();
    function.parameters().forEach(parameter -> declare(parameter, scope));
    Map<Value, Value> given = pair(function.parameters(), scope.variables());
    given.putAll(wanted.known());
    return ir.function(
        function.name(), function.doc(), scope, instantiate(function.results(), given));
  }

  private void classify(Value value) {
    seen.add(value);
    if (HostValues.isTime(value) || !Collections.disjoint(timed, value.operands())) {
      timed.add(value);
    }
    // A map's place is a constant only until a pass puts each texel's there.
    if (!value.isClosed()
        || Marker.MAP_PLACE.isCalledBy(value)
        || (value.expr() instanceof Expr.Input(Builtin builtin) && !builtin.rate().isUniform())
        || !Collections.disjoint(varying, value.operands())) {
      varying.add(value);
    }
  }
}

package dev.cloudloom.kernel.flat;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.kernel.flat.TileBounds.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the code that bounds a program's values over a tile. A value that has no rule, or that
 * comes from a hash or a cell's fraction, has only its range, and costs nothing.
 */
final class TileBoundsBuilder {
  private final Builder ir;
  private final Rates rates;
  private final Ranges ranges;
  private final IntervalRules rules;
  private final Map<Value, TileBounds> found = new HashMap<>();
  private final Map<Value, List<TileBounds>> loopResults = new HashMap<>();
  private final Set<Scope> entered = new HashSet<>();

  /** For roots that belong to the builder. */
  TileBoundsBuilder(Builder ir, List<Value> roots) {
    this.ir = ir;
    rates = Rates.of(roots);
    ranges = Ranges.of(roots);
    rules = new IntervalRules(ir, ranges);
    visit(Walk.values(roots));
  }

  TileBounds of(Value value) {
    if (!varies(value)) {
      return rules.point(value);
    }
    TileBounds known = found.get(value);
    return known != null ? known : range(value);
  }

  private boolean varies(Value value) {
    return !rates.rate(value).isUniform();
  }

  private TileBounds range(Value value) {
    if (value.type().scalar() == Scalar.BOOL) {
      return new TileBounds(ir.bool(false), ir.bool(false), Precision.NONE);
    }
    Interval range = ranges.range(value);
    return new TileBounds(
        ir.constant(value.type(), Math.max(range.low(), -Float.MAX_VALUE)),
        ir.constant(value.type(), Math.min(range.high(), Float.MAX_VALUE)),
        Precision.NONE);
  }

  /** What belongs to a loop is skipped until that loop is entered. */
  private void visit(List<Value> values) {
    for (Value value : values) {
      if (varies(value) && entered.containsAll(value.freeScopes())) {
        switch (value.expr()) {
          case Expr.Input(Builtin builtin) -> found.put(value, edges(builtin));
          case Expr.Apply apply -> apply(value, apply.op());
          case Expr.Loop loop when !varies(loop.count()) && !varies(loop.until()) ->
              loopResults.put(value, loop(loop));
          case Expr.Result(Value tuple, int slot) when loopResults.containsKey(tuple) -> {
            TileBounds result = loopResults.get(tuple).get(slot);
            found.put(value, result.follows() ? result : range(value));
          }
          default -> {}
        }
      }
    }
  }

  private TileBounds edges(Builtin builtin) {
    List<Value> edges = ir.elements(ir.uniform(DetectFlatTiles.TILE));
    int axis = builtin == Builtin.COLUMN ? 0 : 1;
    return new TileBounds(edges.get(axis), edges.get(axis + 2), Precision.FOLLOWS);
  }

  private void apply(Value value, Op op) {
    List<Value> operands = value.operands();
    boolean bounded =
        op != Op.FETCH
            && !CellFractions.isOne(value, this::varies)
            && IntervalRules.covers(value.type().scalar())
            && operands.stream().anyMatch(operand -> varies(operand) && of(operand).follows());
    TileBounds bounds =
        bounded ? rules.apply(op, value, operands.stream().map(this::of).toList()) : null;
    found.put(value, bounds == null || isSwamped(value, bounds) ? range(value) : bounds);
  }

  /**
   * Whether an unbounded operand makes a sum or a product unbounded too, as it does unless a mask
   * hides it.
   */
  private boolean isSwamped(Value value, TileBounds bounds) {
    return !bounds.flattens()
        && Idioms.isSumOrScaling(value)
        && value.operands().stream()
            .anyMatch(
                operand ->
                    !of(operand).follows()
                        && ranges.range(operand).low() <= -Float.MAX_VALUE
                        && ranges.range(operand).high() >= Float.MAX_VALUE);
  }

  /**
   * Each carried value starts with the precision of its first value, and loses what an iteration
   * loses.
   */
  private List<TileBounds> loop(Expr.Loop loop) {
    Scope scope = new Scope();
    Map<Value, Value> shared = new HashMap<>();
    shared.put(loop.counter(), variable(scope, loop.counter(), ""));
    List<Value> initial = new ArrayList<>();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      TileBounds start = of(loop.initial().get(i));
      if (varies(carried)) {
        Value low = variable(scope, carried, "_low");
        Value high = variable(scope, carried, "_high");
        found.put(carried, new TileBounds(low, high, start.precision()));
        initial.addAll(List.of(start.low(), start.high()));
      } else {
        shared.put(carried, variable(scope, carried, ""));
        initial.add(loop.initial().get(i));
      }
    }
    entered.add(loop.scope());
    List<Value> body = Walk.inside(loop.scope(), loop.next());
    do {
      visit(body);
    } while (loosen(loop));
    entered.remove(loop.scope());

    List<Value> next = new ArrayList<>();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value value = loop.next().get(i);
      next.addAll(
          varies(loop.carried().get(i))
              ? List.of(of(value).low(), of(value).high())
              : List.of(value));
    }
    next.add(loop.until());
    next = new ArrayList<>(Substitution.of(ir, loop.scope(), next, shared));
    Value until = next.removeLast();
    Value whole =
        ir.loop(new Expr.Loop(scope, loop.count(), loop.limit(), initial, next, until, List.of()));
    List<TileBounds> results = new ArrayList<>();
    int slot = 0;
    for (Value carried : loop.carried()) {
      Value first = ir.result(whole, slot++);
      results.add(
          varies(carried)
              ? new TileBounds(first, ir.result(whole, slot++), of(carried).precision())
              : rules.point(first));
    }
    return results;
  }

  private boolean loosen(Expr.Loop loop) {
    boolean changed = false;
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      TileBounds now = of(carried);
      Precision precision = now.precision().least(of(loop.next().get(i)).precision());
      if (varies(carried) && precision != now.precision()) {
        found.put(carried, new TileBounds(now.low(), now.high(), precision));
        changed = true;
      }
    }
    return changed;
  }

  private Value variable(Scope scope, Value model, String suffix) {
    return ir.variable(scope, requireNonNull(model.name()) + suffix, model.type());
  }
}

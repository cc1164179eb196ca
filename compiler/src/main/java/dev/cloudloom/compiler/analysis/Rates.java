package dev.cloudloom.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueList;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How often each value changes. Inside a loop, a rate compares pixels that are on the same
 * iteration, so a counter is {@link Rate#FRAME} even where pixels leave at different times. A
 * function's parameters count as {@link Rate#PIXEL}.
 */
public final class Rates {
  private final ValueMap<Rate> rates;
  private final Map<Scope, Expr.Loop> loops = new HashMap<>();
  private final Map<Function, Rate> functions = new HashMap<>();
  private final Set<Builtin> perPixel;

  private Rates(Set<Builtin> perPixel, int size) {
    this.rates = new ValueMap<>(size);
    this.perPixel = perPixel;
  }

  public static Rates of(List<Value> roots) {
    return of(roots, Set.of());
  }

  /** For a target that can only find some built-ins per pixel, whatever their own rate. */
  public static Rates of(List<Value> roots, Set<Builtin> perPixel) {
    ValueList values = Walk.everything(roots);
    Rates analysis = new Rates(perPixel, values.size());
    List<Value> order = new ArrayList<>(values.size());
    for (Value value : values) {
      order.add(value);
      if (value.expr() instanceof Expr.Loop loop) {
        analysis.loops.put(loop.scope(), loop);
        // The walk misses a variable that the body never reads.
        order.addAll(loop.scope().variables());
      }
    }
    // Iterate to a fixed point: a carried value starts at its initial value's rate, and can only
    // rise.
    boolean changed;
    do {
      changed = false;
      List<Value> unsettled = new ArrayList<>();
      for (Value value : order) {
        Rate rate = analysis.compute(value);
        changed |= analysis.rates.put(value, rate) != rate;
        if (rate != Rate.PIXEL && rate != Rate.CONSTANT) {
          unsettled.add(value);
        }
      }
      order = unsettled;
    } while (changed && !analysis.loops.isEmpty());
    return analysis;
  }

  public Rate rate(Value value) {
    return requireNonNull(rates.get(value), "not a value of this program");
  }

  /** Whether it can be computed once, before any pixel. */
  public boolean isPerFrame(Value value) {
    return value.isClosed() && rate(value).isUniform();
  }

  /**
   * The values to precompute when work of some rates is hoisted: the closed values of those rates
   * that the remaining work reads, in functions too. Leaves are left out.
   */
  public List<Value> frontier(List<Value> roots, Predicate<Rate> ahead) {
    return frontier(roots, ahead, Set.of());
  }

  /** The same, where some values cannot be computed ahead whatever their rate. */
  public List<Value> frontier(List<Value> roots, Predicate<Rate> ahead, Set<Value> late) {
    List<Value> frontier = new ArrayList<>();
    Set<Function> entered = new HashSet<>();
    Walk.values(
        roots,
        value -> {
          boolean hoisted =
              value.isClosed()
                  && !value.isLeaf()
                  && ahead.test(rate(value))
                  && !late.contains(value);
          if (hoisted) {
            frontier.add(value);
          }
          return !hoisted;
        },
        value -> {
          if (!(value.expr() instanceof Expr.Call call && entered.add(call.function()))) {
            return value.operands();
          }
          List<Value> needs = new ArrayList<>(value.operands());
          needs.addAll(call.function().results());
          return needs;
        });
    return frontier;
  }

  private Rate compute(Value value) {
    return switch (value.expr()) {
      case Expr.Constant _ -> Rate.CONSTANT;
      case Expr.Uniform(Parameter parameter) ->
          parameter.storage() == Parameter.Storage.ENTRY ? Rate.PIXEL : Rate.FRAME;
      case Expr.Input(Builtin builtin) -> perPixel.contains(builtin) ? Rate.PIXEL : builtin.rate();
      case Expr.Variable(Scope scope, int slot) -> variable(scope, slot);
      case Expr.Call call -> join(value.operands(), own(call.function()));
      case Expr.Apply _ when Quads.isDerivative(value) -> Rate.PIXEL;
      case Expr.Loop _ -> join(value.operands(), Rate.FRAME);
      case Expr.Apply _, Expr.Construct _, Expr.Swizzle _, Expr.Element _, Expr.Result _ ->
          join(value.operands(), Rate.CONSTANT);
    };
  }

  private Rate variable(Scope scope, int slot) {
    Expr.Loop loop = loops.get(scope);
    if (loop == null) {
      return Rate.PIXEL;
    }
    return slot == 0
        ? Rate.FRAME
        : soFar(loop.initial().get(slot - 1))
            .join(soFar(loop.next().get(slot - 1)))
            .join(Rate.FRAME);
  }

  /** The rate of the uniforms and built-ins that a function reads, apart from its arguments. */
  private Rate own(Function function) {
    return functions.computeIfAbsent(
        function,
        _ -> {
          Rate rate = Rate.CONSTANT;
          for (Value value : function.body()) {
            if (value.isClosed()) {
              rate = rate.join(soFar(value));
            } else if (value.expr() instanceof Expr.Call call) {
              rate = rate.join(requireNonNull(functions.get(call.function())));
            }
          }
          return rate;
        });
  }

  private Rate join(ValueList values, Rate least) {
    for (Value value : values) {
      least = least.join(soFar(value));
    }
    return least;
  }

  private Rate soFar(Value value) {
    return rates.getOrDefault(value, Rate.CONSTANT);
  }
}

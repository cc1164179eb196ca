package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Recognises a loop that adds up terms of differing weights, as a fractal noise does its octaves.
 * It recognises each of these spellings:
 *
 * <pre>
 * next total = total + strength * noise(p)
 * next total = fma(noise(p), pow(0.5, i), total)
 * next total = (noise(p) - 0.5) / frequency + total
 * next total = total + octave(p, strength)
 * next total = total * 0.5 + noise(p)
 * </pre>
 *
 * <p>Only speed depends on the answer.
 */
public final class Accumulation {
  /** How many operations deep to look. */
  private static final int MAX_DEPTH = 6;

  private final CostModel cost = new CostModel();
  private final Value total;

  private Accumulation(Value total) {
    this.total = total;
  }

  /** Whether one carried value of a loop is such a total. */
  public static boolean isWeighted(Expr.Loop loop, int slot) {
    Accumulation sum = new Accumulation(loop.carried().get(slot));
    Value next = loop.next().get(slot);
    List<Value> changing =
        loop.scope().variables().stream().filter(v -> !v.equals(sum.total)).toList();
    return sum.addsToTotal(next, MAX_DEPTH)
        && sum.hasWeight(next, loop.scope(), changing, MAX_DEPTH);
  }

  /** Whether a value is computed from the running total by sums and scalings alone. */
  private boolean addsToTotal(Value value, int depth) {
    return value.equals(total)
        || (depth > 0 && linearOperands(value).stream().anyMatch(v -> addsToTotal(v, depth - 1)));
  }

  /**
   * Whether something in a sum is scaled differently from one iteration to the next.
   *
   * @param changing the variables of the loop, or of a function that it calls, that can be weights
   */
  private boolean hasWeight(Value value, Scope scope, List<Value> changing, int depth) {
    if (depth == 0) {
      return false;
    }
    if (value.expr() instanceof Expr.Result(Value tuple, int slot)
        && tuple.expr() instanceof Expr.Call(Function function, List<Value> arguments)) {
      List<Value> parameters =
          IntStream.range(0, arguments.size())
              .filter(i -> isWeight(arguments.get(i), scope, changing))
              .mapToObj(function.parameters()::get)
              .toList();
      return hasWeight(function.results().get(slot), function.scope(), parameters, depth - 1);
    }
    // Scaling the total itself scales the earlier terms more often than the later ones.
    boolean scales =
        Idioms.isScaling(value)
            && value.operands().subList(0, 2).stream()
                .anyMatch(v -> addsToTotal(v, depth - 1) || isWeight(v, scope, changing));
    return scales
        || linearOperands(value).stream().anyMatch(v -> hasWeight(v, scope, changing, depth - 1));
  }

  /** A weight changes between iterations, and is too cheap to be the term that it scales. */
  private boolean isWeight(Value value, Scope scope, List<Value> changing) {
    List<Value> work = Walk.inside(scope, List.of(value));
    return work.stream().anyMatch(changing::contains) && cost.of(work) < WeightedSum.LEAST_TERM;
  }

  /** The operands in which a value is linear, which leaves out a divisor. */
  private static List<Value> linearOperands(Value value) {
    if (!Idioms.isSumOrScaling(value)) {
      return List.of();
    }
    return value.is(Op.DIV) ? value.operands().subList(0, 1) : value.operands();
  }
}

package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.ValueSet;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For each value, its <em>needs</em>: the conditions that hold whenever anything reads it, within
 * one function or the top level. In {@code near && trace().hit}, the call needs {@code near}.
 *
 * <p>Evaluated from left to right, a program computes such a condition before the value that needs
 * it, so guarding a value by its needs makes no cycle.
 */
public final class Demand {
  /** The most needs kept for one value. The limit keeps the analysis linear. */
  private static final int MOST_NEEDS = 8;

  /** A guarded call or loop through which every read of some value passes, with its needs. */
  private record Cover(@Nullable Value tuple, List<Condition> needs) {
    static final Cover NONE = new Cover(null, List.of());
  }

  private final Map<Value, Cover> covers = new ValueMap<>();
  private final Map<Value, List<Condition>> needs = new ValueMap<>();
  private final Map<Expr.Result, List<Condition>> ofResults = new HashMap<>();
  private final Map<Value, List<Condition>> taken = new HashMap<>();
  private final ValueSet variables = new ValueSet();
  private Cover cover = Cover.NONE;

  /**
   * Analyses all the values that the roots reach.
   *
   * @param takes whether the caller will guard a call or loop by one of its needs. If so, it is not
   *     asked about that need again for values that only that call or loop reads
   */
  public Demand(List<Value> roots, BiPredicate<Value, Condition> takes) {
    List<Value> order = Walk.values(roots);
    order.stream().filter(value -> value.expr() instanceof Expr.Variable).forEach(variables::add);
    roots.forEach(root -> read(root, List.of()));
    for (Value value : order.reversed()) {
      List<Condition> own = needs.getOrDefault(value, List.of());
      cover = covers.getOrDefault(value, Cover.NONE);
      if (value.type() instanceof Type.Tuple) {
        List<Condition> seenTo =
            own.stream().filter(n -> !cover.needs.contains(n) && takes.test(value, n)).toList();
        if (!seenTo.isEmpty()) {
          taken.put(value, seenTo);
          cover = new Cover(value, own);
        }
      }
      readOperands(value, own);
    }
  }

  /** The needs by which the caller chose to guard a call or loop, the outermost first. */
  public List<Condition> taken(Value tuple) {
    return taken.getOrDefault(tuple, List.of());
  }

  public boolean hasTakenAny() {
    return !taken.isEmpty();
  }

  private void readOperands(Value value, List<Condition> own) {
    List<Value> operands = value.operands();
    if (value.expr() instanceof Expr.Loop loop) {
      readLoop(value, loop, own);
    } else if (value.expr() instanceof Expr.Result result) {
      ofResults.put(result, own);
      read(result.tuple(), own);
    } else if (Idioms.isChoice(value)) {
      read(operands.getFirst(), own);
      read(operands.get(1), with(own, operands.getFirst(), true));
      read(operands.get(2), with(own, operands.getFirst(), false));
    } else if (Idioms.isShortCircuit(value)) {
      read(operands.getFirst(), own);
      read(operands.getLast(), with(own, operands.getFirst(), value.is(Op.AND)));
    } else {
      // A neighbour may need a derivative that this pixel does not.
      operands.forEach(operand -> read(operand, Quads.isDerivative(value) ? List.of() : own));
    }
  }

  /**
   * A carried value that no iteration reads matters only as a result. If that result is read only
   * when another result is true, such as a flag for "found", then each iteration needs the value
   * only when its flag is true.
   */
  private void readLoop(Value tuple, Expr.Loop loop, List<Condition> own) {
    read(loop.count(), own);
    read(loop.until(), own);
    loop.collected().forEach(entry -> read(entry, own));
    for (int slot = 0; slot < loop.next().size(); slot++) {
      read(loop.initial().get(slot), own);
      List<Condition> inIteration = own;
      if (!variables.contains(loop.carried().get(slot))) {
        for (Condition need : ofResults.getOrDefault(new Expr.Result(tuple, slot), List.of())) {
          if (need.test().expr() instanceof Expr.Result(Value from, int flag)
              && from.equals(tuple)) {
            inIteration = with(inIteration, loop.next().get(flag), need.truth());
          }
        }
      }
      read(loop.next().get(slot), inIteration);
    }
  }

  private static List<Condition> with(List<Condition> known, Value condition, boolean truth) {
    return Stream.concat(known.stream(), new Condition(condition, truth).parts().stream())
        .distinct()
        .limit(MOST_NEEDS)
        .toList();
  }

  /**
   * Records one read. A value keeps the needs that all its readers share and that are in its scope.
   */
  private void read(Value value, List<Condition> reader) {
    if (value.isLeaf()) {
      return;
    }
    List<Condition> common = new ArrayList<>(needs.getOrDefault(value, reader));
    common.removeIf(
        need ->
            !reader.contains(need) || !value.freeScopes().containsAll(need.test().freeScopes()));
    needs.put(value, common);
    covers.merge(value, cover, (a, b) -> a.equals(b) ? a : Cover.NONE);
  }
}

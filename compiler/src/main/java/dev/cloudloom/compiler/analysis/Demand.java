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
 * The conditions without which nothing reads a value, within one function or the top level. Read
 * from left to right, a program has such a condition before it needs the value, so they form no
 * cycle.
 */
public final class Demand {
  /** More are dropped, which keeps the analysis linear. */
  private static final int MOST_NEEDS = 8;

  private static final int DEEPEST_LOGIC = 4;

  /** A condition, and what it is whenever a value is read. */
  public record Need(Value condition, boolean truth) {
    /** The simplest needs that follow from this one. */
    public List<Need> parts() {
      return parts(DEEPEST_LOGIC);
    }

    private List<Need> parts(int depth) {
      if (depth > 0 && condition.is(Op.NOT)) {
        return new Need(condition.operand(0), !truth).parts(depth - 1);
      } else if (depth == 0 || !isShortCircuit(condition)) {
        return List.of(this);
      }
      List<Need> parts = new ArrayList<>(new Need(condition.operand(0), truth).parts(depth - 1));
      List<Need> second = new Need(condition.operand(1), truth).parts(depth - 1);
      if (condition.is(Op.AND) == truth) {
        parts.addAll(second);
        return parts;
      }
      // Either side may be the cause, so only what they share follows.
      parts.retainAll(second);
      return parts.isEmpty() ? List.of(this) : parts;
    }
  }

  /** A call or loop whose needs have been taken, and through which every read of a value passes. */
  private record Cover(@Nullable Value tuple, List<Need> needs) {
    static final Cover NONE = new Cover(null, List.of());
  }

  private final Map<Value, Cover> covers = new ValueMap<>();
  private final Map<Value, List<Need>> needs = new ValueMap<>();
  private final Map<Expr.Result, List<Need>> ofResults = new HashMap<>();
  private final Map<Value, List<Need>> taken = new HashMap<>();
  private final ValueSet variables = new ValueSet();
  private Cover cover = Cover.NONE;

  /**
   * Of all that the roots reach.
   *
   * @param takes the needs of a call or loop that the caller will see to. It is not asked again of
   *     what only that call or loop reads
   */
  public Demand(List<Value> roots, BiPredicate<Value, Need> takes) {
    List<Value> order = Walk.values(roots);
    order.stream().filter(value -> value.expr() instanceof Expr.Variable).forEach(variables::add);
    roots.forEach(root -> read(root, List.of()));
    for (Value value : order.reversed()) {
      List<Need> own = needs.getOrDefault(value, List.of());
      cover = covers.getOrDefault(value, Cover.NONE);
      if (value.type() instanceof Type.Tuple) {
        List<Need> seenTo =
            own.stream().filter(n -> !cover.needs.contains(n) && takes.test(value, n)).toList();
        if (!seenTo.isEmpty()) {
          taken.put(value, seenTo);
          cover = new Cover(value, own);
        }
      }
      readOperands(value, own);
    }
  }

  /** Whether it is {@code &&} or {@code ||}, whose second operand may not matter. */
  public static boolean isShortCircuit(Value value) {
    return (value.is(Op.AND) || value.is(Op.OR)) && value.type().equals(Type.BOOL);
  }

  /** Those of a call or loop, the outermost first. */
  public List<Need> taken(Value tuple) {
    return taken.getOrDefault(tuple, List.of());
  }

  public boolean hasTakenAny() {
    return !taken.isEmpty();
  }

  private void readOperands(Value value, List<Need> own) {
    List<Value> operands = value.operands();
    if (value.expr() instanceof Expr.Loop loop) {
      readLoop(value, loop, own);
    } else if (value.expr() instanceof Expr.Result result) {
      ofResults.put(result, own);
      read(result.tuple(), own);
    } else if (value.is(Op.SELECT) && operands.getFirst().type().isScalar()) {
      read(operands.getFirst(), own);
      read(operands.get(1), with(own, operands.getFirst(), true));
      read(operands.get(2), with(own, operands.getFirst(), false));
    } else if (isShortCircuit(value)) {
      read(operands.getFirst(), own);
      read(operands.getLast(), with(own, operands.getFirst(), value.is(Op.AND)));
    } else {
      // A neighbour may need a derivative that this pixel does not.
      operands.forEach(operand -> read(operand, Quads.isDerivative(value) ? List.of() : own));
    }
  }

  /**
   * A carried value that no turn reads is only a result. If that is read only when another result
   * says so, as when a loop has found something, then so is each turn's value.
   */
  private void readLoop(Value tuple, Expr.Loop loop, List<Need> own) {
    read(loop.count(), own);
    read(loop.until(), own);
    loop.collected().forEach(entry -> read(entry, own));
    for (int slot = 0; slot < loop.next().size(); slot++) {
      read(loop.initial().get(slot), own);
      List<Need> inTurn = own;
      if (!variables.contains(loop.carried().get(slot))) {
        for (Need need : ofResults.getOrDefault(new Expr.Result(tuple, slot), List.of())) {
          if (need.condition.expr() instanceof Expr.Result(Value from, int flag)
              && from.equals(tuple)) {
            inTurn = with(inTurn, loop.next().get(flag), need.truth);
          }
        }
      }
      read(loop.next().get(slot), inTurn);
    }
  }

  private static List<Need> with(List<Need> known, Value condition, boolean truth) {
    return Stream.concat(known.stream(), new Need(condition, truth).parts().stream())
        .distinct()
        .limit(MOST_NEEDS)
        .toList();
  }

  /** A value keeps the needs that all its readers have, and that mean something where it is. */
  private void read(Value value, List<Need> reader) {
    if (value.isLeaf()) {
      return;
    }
    List<Need> common = new ArrayList<>(needs.getOrDefault(value, reader));
    common.removeIf(
        need ->
            !reader.contains(need) || !value.freeScopes().containsAll(need.condition.freeScopes()));
    needs.put(value, common);
    covers.merge(value, cover, (a, b) -> a.equals(b) ? a : Cover.NONE);
  }
}

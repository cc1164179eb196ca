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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The conditions without which nothing reads a value, within one function or the top level. Read
 * from left to right, a program has such a condition before it needs the value, so they form no
 * cycle.
 */
public final class Demand {
  /** More are dropped, which keeps the analysis linear. */
  private static final int MOST_NEEDS = 4;

  /**
   * A condition, and what it is whenever a value is read.
   *
   * @param choice a condition that implies it, if every reader is on one side of a choice by that.
   *     A schedule then skips the value by itself
   */
  public record Need(Value condition, boolean truth, @Nullable Value choice) {
    private Need under(@Nullable Value other) {
      return new Need(condition, truth, other);
    }
  }

  private final Map<Value, List<Need>> needs = new ValueMap<>();
  private final Map<Value, List<Need>> unseen = new HashMap<>();
  private final Map<Expr.Result, List<Need>> results = new HashMap<>();

  /**
   * Of all that the roots reach.
   *
   * @param guarded the calls and loops that the caller will put behind their {@link #unseen} needs
   */
  public Demand(List<Value> roots, Predicate<Value> guarded) {
    List<Value> order = Walk.values(roots);
    ValueSet variables = new ValueSet();
    order.stream().filter(value -> value.expr() instanceof Expr.Variable).forEach(variables::add);
    roots.forEach(root -> read(root, List.of()));
    for (Value value : order.reversed()) {
      List<Need> own = needs.getOrDefault(value, List.of());
      if (value.type() instanceof Type.Tuple && !own.isEmpty() && guarded.test(value)) {
        unseen.put(value, own.stream().filter(need -> need.choice == null).toList());
        own = own.stream().map(need -> need.under(need.condition)).toList();
      }
      switch (value.expr()) {
        case Expr.Loop loop -> readLoop(value, loop, own, variables);
        case Expr.Result result -> {
          results.put(result, own);
          read(result.tuple(), own);
        }
        default -> readOperands(value, own);
      }
    }
  }

  /** Whether it is {@code &&} or {@code ||}, whose second operand may not matter. */
  public static boolean isShortCircuit(Value value) {
    return (value.is(Op.AND) || value.is(Op.OR)) && value.type().equals(Type.BOOL);
  }

  /** The needs of a guarded call or loop that a schedule would miss, the outermost first. */
  public List<Need> unseen(Value tuple) {
    return unseen.getOrDefault(tuple, List.of());
  }

  private void readOperands(Value value, List<Need> own) {
    List<Value> operands = value.operands();
    if (value.is(Op.SELECT) && operands.getFirst().type().isScalar()) {
      Value condition = operands.getFirst();
      read(condition, own);
      read(operands.get(1), with(own, new Need(condition, true, condition)));
      read(operands.get(2), with(own, new Need(condition, false, condition)));
    } else if (isShortCircuit(value)) {
      read(operands.getFirst(), own);
      read(operands.getLast(), with(own, new Need(operands.getFirst(), value.is(Op.AND), null)));
    } else {
      // A neighbour may need a derivative that this pixel does not.
      operands.forEach(operand -> read(operand, Quads.isDerivative(value) ? List.of() : own));
    }
  }

  /**
   * A carried value that no turn reads is only a result. If that is read only when another result
   * says so, as when a loop has found something, then so is each turn's value.
   */
  private void readLoop(Value tuple, Expr.Loop loop, List<Need> own, ValueSet variables) {
    read(loop.count(), own);
    read(loop.until(), List.of());
    loop.collected().forEach(entry -> read(entry, List.of()));
    for (int slot = 0; slot < loop.next().size(); slot++) {
      read(loop.initial().get(slot), own);
      List<Need> inTurn = List.of();
      if (!variables.contains(loop.carried().get(slot))) {
        for (Need need : results.getOrDefault(new Expr.Result(tuple, slot), List.of())) {
          if (need.condition.expr() instanceof Expr.Result(Value from, int flag)
              && from.equals(tuple)) {
            inTurn = with(inTurn, new Need(loop.next().get(flag), need.truth, null));
          }
        }
      }
      read(loop.next().get(slot), inTurn);
    }
  }

  /** These, and the parts of one more. */
  private static List<Need> with(List<Need> known, Need more) {
    List<Need> all = new ArrayList<>(known);
    add(all, more, MOST_NEEDS);
    return all;
  }

  private static void add(List<Need> all, Need need, int depth) {
    Value condition = need.condition;
    if (depth > 0 && (condition.is(Op.NOT) || condition.is(need.truth ? Op.AND : Op.OR))) {
      for (Value part : condition.operands()) {
        add(all, new Need(part, need.truth != condition.is(Op.NOT), need.choice), depth - 1);
      }
    } else if (all.size() < MOST_NEEDS
        && all.stream().noneMatch(other -> other.condition.equals(condition))) {
      all.add(need);
    }
  }

  /** A value keeps the needs that all its readers have, and that mean something where it is. */
  private void read(Value value, List<Need> reader) {
    if (value.isLeaf()) {
      return;
    }
    List<Need> known = needs.get(value);
    List<Need> common = new ArrayList<>();
    for (Need need : known == null ? reader : known) {
      for (Need other : reader) {
        if (other.condition.equals(need.condition)
            && other.truth == need.truth
            && value.freeScopes().containsAll(need.condition.freeScopes())) {
          common.add(need.equals(other) ? need : need.under(null));
        }
      }
    }
    needs.put(value, common);
  }
}

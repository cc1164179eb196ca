package dev.cloudloom.compiler.pass.simplify;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Liveness analysis: which values the roots need, following each variable and result separately.
 */
final class LiveValues {
  private final ValueSet needed = new ValueSet();
  private final Deque<Value> pending = new ArrayDeque<>();
  private final Map<Function, List<Boolean>> results = new HashMap<>();

  /**
   * For each variable not yet known to be live, the arguments, initial and next values that it
   * takes.
   */
  private final Map<Value, List<Value>> sources = new HashMap<>();

  LiveValues(List<Value> roots) {
    pending.addAll(roots);
    while (!pending.isEmpty()) {
      Value value = pending.removeLast();
      if (needed.add(value)) {
        follow(value);
      }
    }
  }

  boolean needs(Value value) {
    return needed.contains(value);
  }

  /** Whether each of a function's results is read at some call. */
  List<Boolean> results(Function function) {
    return results.computeIfAbsent(
        function, _ -> new ArrayList<>(Collections.nCopies(function.results().size(), false)));
  }

  /** Whether every variable and every result is needed. */
  boolean isComplete() {
    return sources.isEmpty() && results.values().stream().noneMatch(read -> read.contains(false));
  }

  private void follow(Value value) {
    switch (value.expr()) {
      case Expr.Variable _ -> {
        List<Value> waiting = sources.remove(value);
        pending.addAll(waiting == null ? List.of() : waiting);
      }
      case Expr.Result(Value tuple, int slot) -> {
        pending.add(tuple);
        if (tuple.expr() instanceof Expr.Call call) {
          results(call.function()).set(slot, true);
          pending.add(call.function().results().get(slot));
        } else if (tuple.expr() instanceof Expr.Loop loop && slot < loop.next().size()) {
          pending.add(loop.carried().get(slot));
        }
      }
      case Expr.Call(Function function, List<Value> arguments) ->
          feed(function.parameters(), arguments);
      case Expr.Loop loop -> {
        pending.addAll(List.of(loop.count(), loop.counter(), loop.until()));
        pending.addAll(loop.collected());
        feed(loop.carried(), loop.initial());
        feed(loop.carried(), loop.next());
      }
      default -> {
        for (Value operand : value.operands()) {
          pending.add(operand);
        }
      }
    }
  }

  private void feed(List<Value> variables, List<Value> values) {
    for (int i = 0; i < variables.size(); i++) {
      if (needs(variables.get(i))) {
        pending.add(values.get(i));
      } else {
        sources.computeIfAbsent(variables.get(i), _ -> new ArrayList<>()).add(values.get(i));
      }
    }
  }
}

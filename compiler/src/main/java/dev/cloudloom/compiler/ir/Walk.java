package dev.cloudloom.compiler.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Lists of values in dependency order. None recurses along operands, so chains may be long. */
public final class Walk {
  private Walk() {}

  /** What must come before a value. */
  public interface Needs {
    List<Value> of(Value value);
  }

  private record Visit(Value value, Iterator<Value> operands) {}

  /** All that the roots reach, each after its operands. Functions are not entered. */
  public static List<Value> values(List<Value> roots) {
    return values(roots, _ -> true);
  }

  /** The same, but neither listing nor passing through a value that {@code enter} refuses. */
  public static List<Value> values(List<Value> roots, Predicate<Value> enter) {
    return values(roots, enter, Value::operands);
  }

  /** The same, with dependencies of the caller's choosing. */
  public static List<Value> values(List<Value> roots, Predicate<Value> enter, Needs needs) {
    List<Value> order = new ArrayList<>();
    Set<Value> seen = new HashSet<>();
    Deque<Visit> path = new ArrayDeque<>();
    Iterator<Value> pending = roots.iterator();
    while (pending.hasNext() || !path.isEmpty()) {
      Iterator<Value> next = path.isEmpty() ? pending : path.getLast().operands();
      if (!next.hasNext()) {
        order.add(path.removeLast().value());
        continue;
      }
      Value value = next.next();
      if (seen.add(value) && enter.test(value)) {
        List<Value> first = needs.of(value);
        if (first.isEmpty()) {
          order.add(value);
        } else {
          path.addLast(new Visit(value, first.iterator()));
        }
      }
    }
    return order;
  }

  /** Those values that cannot leave a scope: they read its variables, or an inner loop's. */
  public static List<Value> inside(Scope scope, List<Value> roots) {
    Set<Scope> bound = new HashSet<>(Set.of(scope));
    return values(
        roots,
        value -> {
          boolean inside = !Collections.disjoint(bound, value.freeScopes());
          if (inside && value.expr() instanceof Expr.Loop loop) {
            bound.add(loop.scope());
          }
          return inside;
        });
  }

  /** The values outside a scope that the roots are, or that what is {@link #inside} it reads. */
  public static List<Value> border(Scope scope, List<Value> roots) {
    List<Value> inside = inside(scope, roots);
    Set<Value> border = new LinkedHashSet<>();
    for (Value value : inside) {
      border.addAll(value.operands());
    }
    border.addAll(roots);
    inside.forEach(border::remove);
    return List.copyOf(border);
  }

  /** Every function that the roots call, each after those that it calls. */
  public static List<Function> functions(List<Value> roots) {
    Set<Function> found = new LinkedHashSet<>();
    addFunctions(values(roots), found);
    return List.copyOf(found);
  }

  /** All that the roots reach, in functions too: callees first, each value once. */
  public static List<Value> everything(List<Value> roots) {
    List<Value> own = values(roots);
    Set<Function> functions = new LinkedHashSet<>();
    addFunctions(own, functions);
    // A closed value can belong to several bodies, and if it is a loop so does all inside it.
    Set<Value> all = new LinkedHashSet<>();
    functions.forEach(function -> all.addAll(function.body()));
    all.addAll(own);
    return new ArrayList<>(all);
  }

  private static void addFunctions(List<Value> body, Set<Function> found) {
    for (Value value : body) {
      if (value.expr() instanceof Expr.Call call && !found.contains(call.function())) {
        addFunctions(call.function().body(), found);
        found.add(call.function());
      }
    }
  }
}

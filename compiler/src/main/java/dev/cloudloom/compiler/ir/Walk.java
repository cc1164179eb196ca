package dev.cloudloom.compiler.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lists the values that some roots reach, each after its operands. Walks do not recurse, so chains
 * of values may be long. The lists cannot be modified, and those of a whole program are cached.
 */
public final class Walk {
  private Walk() {}

  /** Gives the values that must be listed before a value. */
  public interface Needs {
    List<Value> of(Value value);
  }

  /** An entry of the walk's stack: a value whose dependencies are being listed, and its parent. */
  private static final class Visit {
    final @Nullable Value value;
    final Value[] needs;
    final @Nullable Visit outer;
    int done;

    Visit(@Nullable Value value, List<Value> needs, @Nullable Visit outer) {
      this.value = value;
      this.needs = ValueList.copyOf(needs).array;
      this.outer = outer;
    }
  }

  /** All that the roots reach, each after its operands. Functions are not entered. */
  public static ValueList values(List<Value> roots) {
    return CachedWalk.of(roots).values();
  }

  /** The same, but neither listing nor passing through a value that {@code enter} refuses. */
  public static ValueList values(List<Value> roots, Predicate<Value> enter) {
    return values(roots, enter, Value::operands);
  }

  /** The same, with dependencies of the caller's choosing. */
  public static ValueList values(List<Value> roots, Predicate<Value> enter, Needs needs) {
    var order = new ArrayList<Value>();
    ValueSet seen = new ValueSet();
    Visit visit = new Visit(null, roots, null);
    while (visit != null) {
      if (visit.done < visit.needs.length) {
        Value value = visit.needs[visit.done++];
        if (seen.add(value) && enter.test(value)) {
          ValueList first = ValueList.copyOf(needs.of(value));
          if (first.isEmpty()) {
            order.add(value);
          } else {
            visit = new Visit(value, first, visit);
          }
        }
      } else {
        if (visit.value != null) {
          order.add(visit.value);
        }
        visit = visit.outer;
      }
    }
    return new ValueList(order.toArray(new Value[order.size()]));
  }

  /**
   * The values that cannot be hoisted out of a scope: they read its variables, or an inner loop's.
   */
  public static ValueList inside(Scope scope, List<Value> roots) {
    Set<Scope> bound = new HashSet<>(Set.of(scope));
    return values(
        roots,
        value -> {
          boolean inside =
              !value.isClosed()
                  && (value.freeScopes().contains(scope)
                      || !Collections.disjoint(bound, value.freeScopes()));
          if (inside && value.expr() instanceof Expr.Loop loop) {
            bound.add(loop.scope());
          }
          return inside;
        });
  }

  /**
   * A scope's live-ins: the values outside it that are roots, or operands of a value {@link
   * #inside} it.
   */
  public static List<Value> border(Scope scope, List<Value> roots) {
    List<Value> inside = inside(scope, roots);
    ValueSet seen = new ValueSet();
    inside.forEach(seen::add);
    List<Value> border = new ArrayList<>();
    inside.forEach(value -> addNew(value.operands(), seen, border));
    addNew(roots, seen, border);
    return ValueList.copyOf(border);
  }

  static void addNew(List<Value> values, ValueSet seen, List<Value> list) {
    for (Value value : ValueList.copyOf(values)) {
      if (seen.add(value)) {
        list.add(value);
      }
    }
  }

  /** Whether there is such a value anywhere, in functions too. */
  public static boolean finds(List<Value> roots, Predicate<Value> wanted) {
    for (Value value : everything(roots)) {
      if (wanted.test(value)) {
        return true;
      }
    }
    return false;
  }

  public static boolean hasLoops(List<Value> roots) {
    return finds(roots, value -> value.expr() instanceof Expr.Loop);
  }

  /** Every function that the roots call, each after those that it calls. */
  public static List<Function> functions(List<Value> roots) {
    return CachedWalk.of(roots).functions();
  }

  /** All that the roots reach, in functions too: callees first, each value once. */
  public static ValueList everything(List<Value> roots) {
    return CachedWalk.of(roots).everything();
  }

  /** The parameters that the roots read, in a new set. */
  public static Set<Parameter> uniforms(List<Value> roots) {
    Set<Parameter> read = new HashSet<>();
    for (Value value : everything(roots)) {
      if (value.expr() instanceof Expr.Uniform(Parameter parameter)) {
        read.add(parameter);
      }
    }
    return read;
  }
}

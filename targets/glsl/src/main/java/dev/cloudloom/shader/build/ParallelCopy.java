package dev.cloudloom.shader.build;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.tree.ShaderExpression;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import dev.cloudloom.shader.tree.ShaderStatement;
import dev.cloudloom.shader.tree.ShaderStatement.Assign;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Orders assignments that are meant to happen all at once, as those at the end of a loop's
 * iteration are. Each waits until no other reads its variable, and a cycle takes a temporary:
 *
 * <pre>
 * x, y = y + a, x * a      float next_x = y + a;
 *                          y = x * a;
 *                          x = next_x;
 * </pre>
 */
record ParallelCopy(ShaderExpressionBuilder expressions, Temporaries temporaries) {
  /** Somewhere to assign to, and the value that it holds until then, if any. */
  record Destination(ShaderExpression place, @Nullable Value holds) {}

  private record Pending(Destination destination, ShaderExpression source, Set<Value> reads) {}

  /** The statements, without those that would change nothing. Temporaries take from these names. */
  List<ShaderStatement> of(List<Destination> variables, List<Value> sources, Names names) {
    List<Pending> pending = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      Destination variable = variables.get(i);
      Value source = sources.get(i);
      if (!Objects.equals(source, variable.holds())
          && !expressions.isBound(source, variable.place())) {
        pending.add(
            new Pending(variable, expressions.read(source), temporaries.reads(List.of(source))));
      }
    }
    return ordered(pending, names);
  }

  private static List<ShaderStatement> ordered(List<Pending> all, Names names) {
    Map<Value, List<Integer>> holders = new HashMap<>();
    NavigableSet<Integer> left = new TreeSet<>();
    for (int i = 0; i < all.size(); i++) {
      holders.computeIfAbsent(all.get(i).destination().holds(), _ -> new ArrayList<>()).add(i);
      left.add(i);
    }
    // For each assignment, the others whose variables it reads; and how many read its own.
    List<List<Integer>> read = new ArrayList<>();
    int[] readers = new int[all.size()];
    for (Integer i : left) {
      read.add(
          all.get(i).reads().stream()
              .flatMap(value -> holders.getOrDefault(value, List.of()).stream())
              .filter(other -> !other.equals(i))
              .toList());
      read.getLast().forEach(other -> readers[other]++);
    }
    NavigableSet<Integer> ready = new TreeSet<>(left);
    ready.removeIf(i -> readers[i] > 0);

    List<ShaderStatement> statements = new ArrayList<>();
    List<ShaderStatement> deferred = new ArrayList<>();
    while (!left.isEmpty()) {
      int next = ready.isEmpty() ? left.first() : ready.first();
      ShaderExpression place = all.get(next).destination().place();
      ShaderExpression source = all.get(next).source();
      left.remove(next);
      if (ready.remove(next)) {
        statements.add(new Assign(place, source));
      } else {
        // Only a plain variable holds a value that another assignment could read.
        Local temporary = new Local(names.fresh("next_" + ((Local) place).name()), source.type());
        statements.add(new ShaderStatement.Declare(temporary, source));
        deferred.add(new Assign(place, temporary));
      }
      for (int other : read.get(next)) {
        if (--readers[other] == 0 && left.contains(other)) {
          ready.add(other);
        }
      }
    }
    statements.addAll(deferred);
    return statements;
  }
}

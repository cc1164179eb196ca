package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Value;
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
 * Assigns to several variables as if all at once: each waits until no other assignment reads it.
 */
record Assignments(Expressions expressions, Inlining inlining) {
  /** Somewhere to assign to, and the value that it holds until then, if any. */
  record Target(String name, @Nullable Value holds) {}

  private record Pending(Target target, String statement, Value source, Set<Value> reads) {}

  /** The statements. A cycle takes a further variable, from these names. */
  List<String> of(List<Target> variables, List<Value> sources, Names names) {
    List<Pending> pending = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      Target target = variables.get(i);
      Value source = sources.get(i);
      if (!Objects.equals(source, target.holds()) && !expressions.isBound(source, target.name())) {
        String statement = expressions.assignment(target.name(), source, false);
        pending.add(new Pending(target, statement, source, inlining.mentions(List.of(source))));
      }
    }
    return ordered(pending, names);
  }

  private List<String> ordered(List<Pending> all, Names names) {
    Map<Value, List<Integer>> holders = new HashMap<>();
    NavigableSet<Integer> left = new TreeSet<>();
    for (int i = 0; i < all.size(); i++) {
      holders.computeIfAbsent(all.get(i).target().holds(), _ -> new ArrayList<>()).add(i);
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

    List<String> statements = new ArrayList<>();
    List<String> deferred = new ArrayList<>();
    while (!left.isEmpty()) {
      int next = ready.isEmpty() ? left.first() : ready.first();
      Pending assignment = all.get(next);
      left.remove(next);
      if (ready.remove(next)) {
        statements.add(assignment.statement());
      } else {
        String spare = names.fresh("next_" + assignment.target().name());
        Value source = assignment.source();
        statements.add(
            Syntax.declare(source.type(), spare) + " = " + expressions.text(source) + ";");
        deferred.add(assignment.target().name() + " = " + spare + ";");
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

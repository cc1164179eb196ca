package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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
    List<String> statements = new ArrayList<>();
    List<String> deferred = new ArrayList<>();
    while (!pending.isEmpty()) {
      Pending ready = pending.stream().filter(a -> isUnread(a, pending)).findFirst().orElse(null);
      if (ready != null) {
        statements.add(ready.statement());
        pending.remove(ready);
      } else {
        Pending cyclic = pending.removeFirst();
        String spare = names.fresh("next_" + cyclic.target().name());
        Value source = cyclic.source();
        statements.add(
            Syntax.declare(source.type(), spare) + " = " + expressions.text(source) + ";");
        deferred.add(cyclic.target().name() + " = " + spare + ";");
      }
    }
    statements.addAll(deferred);
    return statements;
  }

  private static boolean isUnread(Pending assignment, List<Pending> pending) {
    Value old = assignment.target().holds();
    return pending.stream().allMatch(a -> a.equals(assignment) || !a.reads().contains(old));
  }
}

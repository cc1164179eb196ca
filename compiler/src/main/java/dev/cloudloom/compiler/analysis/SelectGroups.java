package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds selects that guard several results of one call or loop by the same condition:
 *
 * <pre>{@code
 * distance = near ? trace.distance : 0.0
 * color    = near ? trace.color : vec3(0)
 * }</pre>
 *
 * <p>The work is skipped only if they all share one branch. They read the same values, so a {@link
 * Schedule} can always arrange that.
 */
final class SelectGroups {
  private record Source(Value condition, Value tuple) {}

  private final Map<Value, List<Value>> members = new HashMap<>();

  /** What the roots reach, with each group's first member after all that any of them reads. */
  List<Value> ordered(List<Value> roots, Predicate<Value> wanted) {
    List<Value> order = Walk.values(roots, wanted);
    Map<Source, List<Value>> groups = new HashMap<>();
    for (Value value : order) {
      for (int side = 1; side <= 2 && value.is(Op.SELECT); side++) {
        if (value.operand(side).expr() instanceof Expr.Result(Value tuple, _)
            && value.operand(3 - side).literal() != null) {
          Source source = new Source(value.operand(0), tuple);
          groups.computeIfAbsent(source, _ -> new ArrayList<>()).add(value);
        }
      }
    }
    groups.values().removeIf(group -> group.size() == 1);
    groups.values().forEach(group -> group.forEach(member -> members.put(member, group)));
    return members.isEmpty() ? order : Walk.values(roots, wanted, this::needs);
  }

  /** The group that a value is the first of, or the value alone; none for any other member. */
  List<Value> ledBy(Value value) {
    List<Value> group = members.get(value);
    return group == null ? List.of(value) : group.getFirst().equals(value) ? group : List.of();
  }

  private List<Value> needs(Value value) {
    List<Value> group = members.get(value);
    if (group == null) {
      return value.operands();
    }
    return group.getFirst().equals(value)
        ? group.stream().flatMap(member -> member.operands().stream()).toList()
        : List.of(group.getFirst());
  }
}

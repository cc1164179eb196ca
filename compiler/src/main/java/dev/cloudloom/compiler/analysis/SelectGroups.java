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
  private record GuardedTuple(Value condition, Value tuple) {}

  private final Map<Value, List<Value>> members = new HashMap<>();

  /**
   * The values in dependency order, with a group's first member after the operands of all its
   * members.
   */
  List<Value> ordered(List<Value> roots, Predicate<Value> wanted) {
    List<Value> order = Walk.values(roots, wanted);
    Map<GuardedTuple, List<Value>> groups = new HashMap<>();
    for (Value value : order) {
      for (int side = 1; side <= 2 && value.is(Op.SELECT); side++) {
        if (value.operand(side).expr() instanceof Expr.Result(Value tuple, _)
            && value.operand(3 - side).literal() != null) {
          GuardedTuple source = new GuardedTuple(value.operand(0), tuple);
          groups.computeIfAbsent(source, _ -> new ArrayList<>()).add(value);
        }
      }
    }
    groups.values().removeIf(group -> group.size() == 1);
    groups.values().forEach(group -> group.forEach(member -> members.put(member, group)));
    return members.isEmpty() ? order : Walk.values(roots, wanted, this::needs);
  }

  /**
   * For a group's first member, the group; for another member, nothing; otherwise the value alone.
   */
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

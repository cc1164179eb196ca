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
 * Choices by one condition between the results of one call or loop and constants. They read the
 * same things, so a {@link Schedule} can always give them one branch, and must if it is to skip the
 * work.
 */
final class SelectGroups {
  private record Source(Value condition, Value tuple) {}

  private final Map<Value, List<Value>> members = new HashMap<>();

  /** What the roots reach, with each bundle's first member after all that any of them reads. */
  List<Value> ordered(List<Value> roots, Predicate<Value> wanted) {
    List<Value> order = Walk.values(roots, wanted);
    Map<Source, List<Value>> bundles = new HashMap<>();
    for (Value value : order) {
      for (int side = 1; side <= 2 && value.is(Op.SELECT); side++) {
        if (value.operand(side).expr() instanceof Expr.Result(Value tuple, _)
            && value.operand(3 - side).literal() != null) {
          Source source = new Source(value.operand(0), tuple);
          bundles.computeIfAbsent(source, _ -> new ArrayList<>()).add(value);
        }
      }
    }
    bundles.values().removeIf(bundle -> bundle.size() == 1);
    bundles.values().forEach(bundle -> bundle.forEach(member -> members.put(member, bundle)));
    return members.isEmpty() ? order : Walk.values(roots, wanted, this::needs);
  }

  /** The bundle that a value is the first of, or the value alone; none for any other member. */
  List<Value> ledBy(Value value) {
    List<Value> bundle = members.get(value);
    return bundle == null ? List.of(value) : bundle.getFirst().equals(value) ? bundle : List.of();
  }

  private List<Value> needs(Value value) {
    List<Value> bundle = members.get(value);
    if (bundle == null) {
      return value.operands();
    }
    return bundle.getFirst().equals(value)
        ? bundle.stream().flatMap(member -> member.operands().stream()).toList()
        : List.of(bundle.getFirst());
  }
}

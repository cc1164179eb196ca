package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.analysis.Condition;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashMap;
import java.util.Map;

/**
 * Given that one condition is false, the other conditions that are then known, and the choices that
 * they decide.
 */
final class KnownConditions {
  private final Map<Value, Boolean> known = new HashMap<>();

  private KnownConditions() {}

  /**
   * Assumes that a condition is false, as a loop's {@code until} is in every iteration but the
   * last.
   */
  static KnownConditions unless(Value condition) {
    KnownConditions conditions = new KnownConditions();
    conditions.add(new Condition(condition, false));
    return conditions;
  }

  private void add(Condition condition) {
    if (known.put(condition.test(), condition.truth()) == null) {
      condition.implied().forEach(this::add);
    }
  }

  boolean decide(Value condition) {
    return known.containsKey(condition);
  }

  /** The side that a choice takes, if that is known, or else the value itself. */
  Value chosen(Value value) {
    while (value.is(Op.SELECT) && known.containsKey(value.operand(0))) {
      value = value.operand(known.get(value.operand(0)) ? 1 : 2);
    }
    return value;
  }
}

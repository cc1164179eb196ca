package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashMap;
import java.util.Map;

/** The conditions whose values follow from that of another. */
final class KnownConditions {
  private final Map<Value, Boolean> known = new HashMap<>();

  private KnownConditions() {}

  /** What holds unless a condition does, such as in the turns after which a loop goes on. */
  static KnownConditions unless(Value condition) {
    KnownConditions assumptions = new KnownConditions();
    assumptions.add(condition, false);
    return assumptions;
  }

  private void add(Value condition, boolean truth) {
    if (known.put(condition, truth) == null) {
      if (condition.is(Op.NOT)) {
        add(condition.operand(0), !truth);
      } else if (condition.is(truth ? Op.AND : Op.OR)) {
        condition.operands().forEach(part -> add(part, truth));
      }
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

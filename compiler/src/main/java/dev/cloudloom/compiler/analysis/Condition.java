package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** The fact that a bool is true, or that it is false, and what follows from that. */
public record Condition(Value test, boolean truth) {
  /** Logic nested deeper than this is not taken apart, which keeps the callers' time linear. */
  private static final int DEEPEST_LOGIC = 4;

  /**
   * What follows in one step: {@code a} is false if {@code !a} is true, and both sides are true if
   * {@code a && b} is. Empty where nothing follows, as from a true {@code a || b}.
   */
  public List<Condition> implied() {
    if (test.is(Op.NOT)) {
      return List.of(new Condition(test.operand(0), !truth));
    }
    return test.is(truth ? Op.AND : Op.OR) ? sides() : List.of();
  }

  /** The simplest conditions that follow from this one. */
  public List<Condition> parts() {
    return parts(DEEPEST_LOGIC);
  }

  private List<Condition> parts(int depth) {
    if (depth == 0 || !(test.is(Op.NOT) || Idioms.isShortCircuit(test))) {
      return List.of(this);
    }
    List<Condition> parts = new ArrayList<>();
    implied().forEach(part -> parts.addAll(part.parts(depth - 1)));
    if (parts.isEmpty()) {
      // Either side may be the cause, so only what they share follows.
      parts.addAll(sides().getFirst().parts(depth - 1));
      parts.retainAll(sides().getLast().parts(depth - 1));
    }
    return parts.isEmpty() ? List.of(this) : parts;
  }

  private List<Condition> sides() {
    return List.of(new Condition(test.operand(0), truth), new Condition(test.operand(1), truth));
  }
}

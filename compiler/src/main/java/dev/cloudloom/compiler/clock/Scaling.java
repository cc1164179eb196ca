package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** A product or a quotient, seen as one operand that is scaled by the other. */
record Scaling(Op op, Value scaled, Value by) {
  /**
   * Both readings of a product, including that in an {@code fma}; one of a quotient; otherwise
   * none.
   */
  static List<Scaling> of(Value value) {
    if (!LinearOps.isFloats(value)) {
      return List.of();
    } else if (value.is(Op.DIV)) {
      return List.of(new Scaling(Op.DIV, value.operand(0), value.operand(1)));
    } else if (Idioms.isProduct(value)) {
      return List.of(
          new Scaling(Op.MUL, value.operand(0), value.operand(1)),
          new Scaling(Op.MUL, value.operand(1), value.operand(0)));
    }
    return List.of();
  }
}

package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** One way to read a product or a quotient. */
record Scaling(Op op, Value scaled, Value by) {
  /** Both ways for a product, that of an {@code fma} too; one for a quotient; else none. */
  static List<Scaling> of(Value value) {
    if (!LinearOps.isFloats(value)) {
      return List.of();
    } else if (value.is(Op.DIV)) {
      return List.of(new Scaling(Op.DIV, value.operand(0), value.operand(1)));
    } else if (value.is(Op.MUL) || value.is(Op.FMA)) {
      return List.of(
          new Scaling(Op.MUL, value.operand(0), value.operand(1)),
          new Scaling(Op.MUL, value.operand(1), value.operand(0)));
    }
    return List.of();
  }
}

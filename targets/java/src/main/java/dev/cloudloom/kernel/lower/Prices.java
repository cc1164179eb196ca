package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;

/** What legalised values cost a vector unit, and the JIT. */
final class Prices {
  private Prices() {}

  /** Whether vector units lack it: a table read, an integer division or an exact sine. */
  static boolean isLaneByLane(Value value) {
    return value.expr() instanceof Expr.Element
        || value.is(Op.FETCH)
        || value.is(Op.SIN)
        || value.is(Op.COS)
        || value.is(Op.REM)
        || (value.is(Op.DIV) && !value.type().equals(Type.FLOAT));
  }

  /** The time it takes, in vector additions. */
  static int instructions(Value value) {
    if (isLaneByLane(value)) {
      return value.is(Op.SIN) || value.is(Op.COS) ? 400 : 24;
    }
    return value.is(Op.DIV) || value.is(Op.SQRT) ? 8 : calls(value);
  }

  /** How many calls of the Vector API it takes. */
  static int calls(Value value) {
    if (value.is(Op.FLOOR) || value.is(Op.ROUND)) {
      return 6;
    }
    boolean sameBits =
        (value.is(Op.TO_INT) || value.is(Op.TO_UINT))
            && !value.operand(0).type().equals(Type.FLOAT);
    return sameBits ? 0 : 1;
  }
}

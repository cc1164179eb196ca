package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;

/** What legalised values cost a vector unit, and the JIT. */
final class Prices {
  private Prices() {}

  /** Whether vector units lack it: a table read or an integer division. */
  static boolean isLaneByLane(Value value) {
    return value.expr() instanceof Expr.Element
        || value.is(Op.FETCH)
        || value.is(Op.REM)
        || (value.is(Op.DIV) && !value.type().equals(Type.FLOAT));
  }

  /** The time it takes, in vector additions. */
  static int instructions(Value value) {
    if (isLaneByLane(value)) {
      return 24;
    }
    if (value.is(Op.DIV) || value.is(Op.SQRT)) {
      return 8;
    }
    return isConversion(value) ? 3 : value.is(Op.MUL) && !isFloat(value) ? 2 : calls(value);
  }

  /** The cycles from its operands to its result. */
  static int latency(Value value) {
    if (value.is(Op.DIV) || value.is(Op.SQRT)) {
      return 10;
    } else if (value.is(Op.FMA) || value.is(Op.MUL) || isConversion(value)) {
      return 4;
    }
    return 2 * calls(value);
  }

  private static boolean isConversion(Value value) {
    return (value.is(Op.TO_FLOAT) || value.is(Op.TO_INT) || value.is(Op.TO_UINT))
        && isFloat(value) != isFloat(value.operand(0));
  }

  private static boolean isFloat(Value value) {
    return value.type().equals(Type.FLOAT);
  }

  /** How many calls of the Vector API it takes. */
  static int calls(Value value) {
    if (value.is(Op.FLOOR) || value.is(Op.ROUND)) {
      return 6;
    }
    return (value.is(Op.TO_INT) || value.is(Op.TO_UINT)) && !isConversion(value) ? 0 : 1;
  }
}

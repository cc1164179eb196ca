package dev.cloudloom.compiler.ir;

import java.util.List;

/**
 * The scalar meaning of the core primitives, on the bits of their operands. Constant folding and
 * the reference interpreter both come here. It uses {@link StrictMath}, so that folded constants,
 * and with them generated code, are the same on every machine.
 */
public final class Arithmetic {
  /** What {@link Op#REDUCE_ANGLE} leaves as it is. */
  public static final float LARGEST_ANGLE = 65536;

  private static final double LN_2 = StrictMath.log(2);

  private Arithmetic() {}

  /** A core primitive that reads no image, on known operands. */
  public static Literal evaluate(Op op, Type result, List<Literal> operands) {
    int[] bits = new int[result.components()];
    Literal a = operands.getFirst();
    Literal b = operands.get(Math.min(1, operands.size() - 1));
    Literal c = operands.getLast();
    for (int i = 0; i < bits.length; i++) {
      int first = a.bits(a.type().isScalar() ? 0 : i);
      bits[i] = evaluate(op, a.type().scalar(), first, b.bits(i), c.bits(i));
    }
    return Literal.ofBits(result, bits);
  }

  /**
   * One component of a core primitive that reads no image.
   *
   * @param scalar what the first operand holds
   */
  public static int evaluate(Op op, Scalar scalar, int a, int b, int c) {
    return switch (scalar) {
      case FLOAT ->
          onFloats(op, Float.intBitsToFloat(a), Float.intBitsToFloat(b), Float.intBitsToFloat(c));
      case INT -> onIntegers(op, a, b);
      case UINT -> onIntegers(op, Integer.toUnsignedLong(a), Integer.toUnsignedLong(b));
      case BOOL -> op == Op.SELECT ? (a != 0 ? b : c) : op == Op.NOT ? a ^ 1 : onIntegers(op, a, b);
    };
  }

  private static int onFloats(Op op, float a, float b, float c) {
    return switch (op) {
      case ADD -> bits(a + b);
      case SUB -> bits(a - b);
      case MUL -> bits(a * b);
      case DIV -> bits(a / b);
      case NEG -> bits(-a);
      case ABS -> bits(Math.abs(a));
      case MIN -> bits(Math.min(a, b));
      case MAX -> bits(Math.max(a, b));
      case FMA -> bits(FusedMultiplyAdd.of(a, b, c));
      case FLOOR -> bits(Math.floor(a));
      case ROUND -> bits(Math.rint(a));
      case SQRT -> bits(Math.sqrt(a));
      case EXP -> bits(StrictMath.exp(a));
      case EXP2 -> bits(StrictMath.pow(2, a));
      case LOG -> bits(StrictMath.log(a));
      case LOG2 -> bits(StrictMath.log(a) / LN_2);
      case POW -> bits(StrictMath.pow(a, b));
      case SIN -> bits(StrictMath.sin(a));
      case COS -> bits(StrictMath.cos(a));
      case ATAN2 -> bits(StrictMath.atan2(a, b));
      case REDUCE_ANGLE ->
          bits(
              Math.abs(a) > LARGEST_ANGLE
                  ? StrictMath.atan2(StrictMath.sin(a), StrictMath.cos(a))
                  : a);
      case DDX, DDY -> 0; // of a constant
      case TO_FLOAT, FLOAT_BITS -> bits(a);
      case TO_INT -> (int) a;
      case TO_UINT -> (int) (long) a;
      default -> compare(op, a, b);
    };
  }

  /** Operands are widened to their true values, so one set of rules serves both signs. */
  private static int onIntegers(Op op, long a, long b) {
    return switch (op) {
      case ADD -> (int) (a + b);
      case SUB -> (int) (a - b);
      case MUL -> (int) (a * b);
      case DIV -> b == 0 ? 0 : (int) (a / b);
      case REM -> b == 0 ? 0 : (int) (a % b);
      case NEG -> (int) -a;
      case ABS -> (int) Math.abs(a);
      case MIN -> (int) Math.min(a, b);
      case MAX -> (int) Math.max(a, b);
      case AND -> (int) (a & b);
      case OR -> (int) (a | b);
      case XOR -> (int) (a ^ b);
      case NOT -> (int) ~a;
      case SHIFT_LEFT -> (int) (a << (b & 31));
      case SHIFT_RIGHT -> (int) (a >> (b & 31));
      case TO_FLOAT -> bits((double) a);
      case TO_INT, TO_UINT, BITS_FLOAT -> (int) a;
      default -> compare(op, (double) a, (double) b);
    };
  }

  private static int compare(Op op, double a, double b) {
    boolean holds =
        switch (op) {
          case LESS -> a < b;
          case LESS_EQUAL -> a <= b;
          case GREATER -> a > b;
          case GREATER_EQUAL -> a >= b;
          case EQUAL -> a == b;
          case NOT_EQUAL -> a != b;
          default -> throw new IllegalArgumentException(op + " has no scalar meaning here");
        };
    return holds ? 1 : 0;
  }

  private static int bits(double value) {
    return Float.floatToRawIntBits((float) value);
  }
}

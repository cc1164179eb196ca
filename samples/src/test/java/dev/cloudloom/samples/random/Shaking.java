package dev.cloudloom.samples.random;

import static dev.cloudloom.compiler.ir.Op.ABS;
import static dev.cloudloom.compiler.ir.Op.ADD;
import static dev.cloudloom.compiler.ir.Op.FLOAT_BITS;
import static dev.cloudloom.compiler.ir.Op.FMA;
import static dev.cloudloom.compiler.ir.Op.LOG2;
import static dev.cloudloom.compiler.ir.Op.MAX;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.SIGN;
import static dev.cloudloom.compiler.ir.Op.SUB;
import static dev.cloudloom.compiler.ir.Op.TO_FLOAT;
import static dev.cloudloom.compiler.ir.Op.TO_INT;

import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Gives each primitive an error within what docs/numbers.md allows it. Where that moves a pixel of
 * the reference, an engine may differ too.
 */
final class Shaking extends Rewriter {
  private static final double ULP = 0x1p-23;

  private final Expansion expansion = new Expansion(ir);
  private final SplittableRandom random;
  private final boolean shader;
  private final boolean linear;

  private Shaking(boolean shader, boolean linear, long seed) {
    this.shader = shader;
    this.linear = linear;
    random = new SplittableRandom(seed);
  }

  /** With the errors of a shader, or else those of a Java kernel. */
  static Program apply(Program program, boolean shader, long seed) {
    Shaking shaking = new Shaking(shader, program.kind().isLinear(), seed);
    return program.withRoots(shaking.run(program.roots()));
  }

  @Override
  protected Value rewrite(Value old) {
    Value exact = super.rewrite(old);
    return switch (exact.expr()) {
      // Shaders interpolate these, and a camera's come from its `tan`.
      case Expr.Input input when shader || linear ->
          switch (input.builtin()) {
            case UV, POSITION, PIXEL, WORLD, DIRECTION, SUN_DIRECTION -> interpolated(exact);
            default -> exact;
          };
      // Decoding takes a `pow`.
      case Expr.Uniform(Parameter parameter)
          when linear && parameter.role() == Parameter.Role.COLOR ->
          moved(exact, exact, 8 * ULP);
      case Expr.Apply(Op op, List<Value> operands) when isFloat(exact) ->
          shaken(op, exact, operands);
      default -> exact;
    };
  }

  private Value interpolated(Value exact) {
    return moved(exact, op(MAX, op(ABS, exact), ir.number(1)), 4 * ULP);
  }

  private Value shaken(Op op, Value exact, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    Value one = ir.number(1);
    Value size = op(MAX, op(ABS, exact), one);
    return switch (op) {
      case EXP, EXP2 -> moved(exact, op(MUL, exact, op(ADD, op(ABS, a), ir.number(2))), 2 * ULP);
      case LOG, LOG2 -> moved(exact, size, 4 * ULP);
      case POW -> {
        Value power = op(MUL, b, op(LOG2, op(MAX, a, ir.number(Expansion.TINY))));
        yield moved(exact, op(MUL, exact, op(ADD, op(ABS, power), ir.number(2))), 4 * ULP);
      }
      case SIN, COS -> moved(exact, one, shader ? 0x1p-11 : 0x1p-22);
      case TAN -> moved(exact, op(MUL, size, size), shader ? 0x1p-11 : 0x1p-22);
      case ATAN2, ASIN, ACOS -> angle(exact);
      case SAMPLE -> shader ? moved(op(op, a, moved(b, one, ULP)), one, 0x1p-8) : exact;
      // A driver that makes the mipmaps may lose a step at each level.
      case SAMPLE_LEVEL -> {
        Value sample = op(op, a, moved(operands.get(1), one, ULP), b);
        yield shader
            ? moved(sample, op(ADD, op(Op.CEIL, op(MAX, b, ir.number(0))), one), 1.0 / 255)
            : exact;
      }
      case MIX, FMA, SMOOTHSTEP, LENGTH, NORMALIZE -> moved(exact, exact, ULP);
      case DOT, CROSS, MATRIX_PRODUCT, MOD, FRACT -> shader ? expanded(op, operands) : exact;
      case DIV, SQRT, INVERSE_SQRT -> shader ? moved(exact, exact, 2.5 * ULP) : exact;
      // A driver that fuses these skips a rounding, which matters only where there was one.
      case MUL -> shader ? rounded(exact, op(FMA, a, b, op(NEG, exact))) : exact;
      case ADD -> shader ? rounded(exact, lost(a, b, exact)) : exact;
      case SUB -> shader ? rounded(exact, lost(a, op(NEG, b), exact)) : exact;
      default -> exact;
    };
  }

  /** The errors of a formula's own operations. */
  private Value expanded(Op op, List<Value> operands) {
    Value formula = expansion.apply(op, operands);
    // A formula may reach past an operand, to a part that the operand was constructed from.
    List<Value> given = Walk.values(operands);
    return instantiate(List.of(formula), pair(given, given)).getFirst();
  }

  private Value angle(Value exact) {
    return shader
        ? moved(exact, op(MAX, op(ABS, exact), ir.number(0.1)), 4096 * ULP)
        : moved(exact, ir.number(1), 0x1p-20);
  }

  /** Zero just if a sum was exact. */
  private Value lost(Value a, Value b, Value sum) {
    return op(ADD, op(ABS, op(SUB, op(SUB, sum, a), b)), op(ABS, op(SUB, op(SUB, sum, b), a)));
  }

  private Value rounded(Value exact, Value lost) {
    return moved(exact, op(MUL, exact, op(SIGN, lost)), ULP);
  }

  /** Up or down by at most {@code scale * error}, as a hash of the value decides. */
  private Value moved(Value exact, Value scale, double error) {
    Value bits = op(TO_INT, op(FLOAT_BITS, exact));
    Value hash = op(MUL, op(ADD, bits, salt(bits.type())), salt(bits.type()));
    Value share = op(MUL, op(TO_FLOAT, hash), ir.number(0x1p-31));
    return op(ADD, exact, op(MUL, op(MUL, share, scale), ir.number(error)));
  }

  /** Odd, and different in each component, so that equal components move apart. */
  private Value salt(Type type) {
    int[] bits = random.ints(type.components()).map(each -> each | 1).toArray();
    return ir.constant(Literal.ofBits(type, bits));
  }

  private static boolean isFloat(Value value) {
    return value.type() instanceof Type.Vector vector && vector.scalar() == Scalar.FLOAT;
  }

  private Value op(Op op, Value... operands) {
    return ir.apply(op, operands);
  }
}

package dev.cloudloom.compiler.ir;

import static dev.cloudloom.compiler.ir.Op.ABS;
import static dev.cloudloom.compiler.ir.Op.ADD;
import static dev.cloudloom.compiler.ir.Op.AND;
import static dev.cloudloom.compiler.ir.Op.ATAN2;
import static dev.cloudloom.compiler.ir.Op.CLAMP;
import static dev.cloudloom.compiler.ir.Op.COS;
import static dev.cloudloom.compiler.ir.Op.DIV;
import static dev.cloudloom.compiler.ir.Op.DOT;
import static dev.cloudloom.compiler.ir.Op.EQUAL;
import static dev.cloudloom.compiler.ir.Op.FLOOR;
import static dev.cloudloom.compiler.ir.Op.FMA;
import static dev.cloudloom.compiler.ir.Op.GREATER;
import static dev.cloudloom.compiler.ir.Op.LENGTH;
import static dev.cloudloom.compiler.ir.Op.LESS;
import static dev.cloudloom.compiler.ir.Op.MAX;
import static dev.cloudloom.compiler.ir.Op.MIN;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.OR;
import static dev.cloudloom.compiler.ir.Op.SELECT;
import static dev.cloudloom.compiler.ir.Op.SIN;
import static dev.cloudloom.compiler.ir.Op.SQRT;
import static dev.cloudloom.compiler.ir.Op.SUB;

import java.util.ArrayList;
import java.util.List;

/** The meaning of the composite primitives, in terms of core ones. */
public final class Expansion {
  /** Replaces a zero divisor: small enough to act like zero, but with a finite reciprocal. */
  public static final double TINY = 1e-30;

  private final Builder ir;

  public Expansion(Builder ir) {
    this.ir = ir;
  }

  public Value apply(Op op, Value... operands) {
    return apply(op, List.of(operands));
  }

  /** As {@link Builder#apply}, but the result holds only core primitives. */
  public Value apply(Op op, List<Value> operands) {
    if (!op.isComposite()) {
      return ir.apply(op, operands);
    }
    Value a = operands.getFirst();
    Value b = operands.get(Math.min(1, operands.size() - 1));
    Value c = operands.getLast();
    return switch (op) {
      case CEIL -> apply(NEG, apply(FLOOR, apply(NEG, a)));
      case TRUNC -> {
        Value whole = apply(FLOOR, apply(ABS, a));
        yield apply(SELECT, apply(LESS, a, like(a, 0)), apply(NEG, whole), whole);
      }
      case FRACT -> apply(SUB, a, apply(FLOOR, a));
      case SIGN -> {
        Value others = apply(SELECT, apply(LESS, a, like(a, 0)), like(a, -1), like(a, 0));
        yield apply(SELECT, apply(GREATER, a, like(a, 0)), like(a, 1), others);
      }
      case MOD -> apply(SUB, a, apply(MUL, b, apply(FLOOR, apply(DIV, a, b))));
      case INVERSE_SQRT -> apply(DIV, ir.number(1), apply(SQRT, a));
      case TAN -> apply(DIV, apply(SIN, a), apply(COS, a));
      case ASIN -> apply(ATAN2, a, otherLeg(a));
      case ACOS -> apply(ATAN2, otherLeg(a), a);
      case CLAMP -> apply(MIN, apply(MAX, a, b), c);
      case MIX -> apply(FMA, b, c, apply(MUL, a, apply(SUB, ir.number(1), c)));
      case STEP -> apply(SELECT, apply(LESS, b, a), ir.number(0), ir.number(1));
      case SMOOTHSTEP -> {
        Value t = apply(CLAMP, progress(a, b, c), ir.number(0), ir.number(1));
        yield apply(MUL, apply(MUL, t, t), apply(FMA, t, ir.number(-2), ir.number(3)));
      }
      // Not fused, because people write hashes with dot products, and there the last bit matters.
      case DOT -> reduce(ADD, ir.elements(apply(MUL, a, b)));
      case LENGTH -> a.type().isScalar() ? apply(ABS, a) : apply(SQRT, combine(a, ir.elements(a)));
      case NORMALIZE -> {
        Value length = apply(MAX, apply(LENGTH, a), ir.number(TINY));
        yield apply(MUL, a, apply(DIV, ir.number(1), length));
      }
      case CROSS ->
          apply(
              SUB,
              apply(MUL, ir.swizzle(a, 1, 2, 0), ir.swizzle(b, 2, 0, 1)),
              apply(MUL, ir.swizzle(a, 2, 0, 1), ir.swizzle(b, 1, 2, 0)));
      case ANY -> reduce(OR, ir.elements(a));
      case ALL -> reduce(AND, ir.elements(a));
      case MATRIX_PRODUCT -> product(a, b);
      case TRANSPOSE -> transpose(a);
      case TEXEL -> new SampleExpansion(ir, this, a).texel(b);
      case SAMPLE_LEVEL -> new SampleExpansion(ir, this, a).sample(b, c);
      case SAMPLE -> new SampleExpansion(ir, this, a).sample(b);
      default -> throw new IllegalArgumentException(op + " has no expansion");
    };
  }

  /** A linearly filtered read of an image whose sampler does not filter. */
  public Value blendTexels(Value image, Value at) {
    return new SampleExpansion(ir, this, image).blendTexels(at);
  }

  /**
   * How far {@code x} is from one edge to the other; between equal edges, a step just past them.
   */
  public Value progress(Value from, Value to, Value x) {
    Value width = apply(SUB, to, from);
    Value divisor = apply(SELECT, apply(EQUAL, width, ir.number(0)), ir.number(TINY), width);
    return apply(MUL, apply(SUB, x, from), apply(DIV, ir.number(1), divisor));
  }

  /** {@code sqrt(1 - a * a)}, in the form that stays accurate near 1. */
  private Value otherLeg(Value a) {
    return apply(SQRT, apply(MUL, apply(SUB, ir.number(1), a), apply(ADD, ir.number(1), a)));
  }

  private Value product(Value a, Value b) {
    if (!(b.type() instanceof Type.Matrix)) {
      return combine(b, ir.elements(a));
    }
    boolean matrices = a.type() instanceof Type.Matrix;
    List<Value> parts = new ArrayList<>();
    for (Value column : ir.elements(b)) {
      parts.add(matrices ? product(a, column) : apply(DOT, a, column));
    }
    return ir.construct(a.type(), parts);
  }

  private Value transpose(Value matrix) {
    List<Value> rows = new ArrayList<>();
    for (int row = 0; row < matrix.type().length(); row++) {
      List<Value> cells = new ArrayList<>();
      for (Value column : ir.elements(matrix)) {
        cells.add(ir.element(column, row));
      }
      rows.add(ir.vector(cells));
    }
    return ir.construct(matrix.type(), rows);
  }

  /** The sum of the terms, each times its component of the weights. */
  private Value combine(Value weights, List<Value> terms) {
    Value sum = apply(MUL, terms.getFirst(), ir.element(weights, 0));
    for (int i = 1; i < terms.size(); i++) {
      sum = apply(FMA, terms.get(i), ir.element(weights, i), sum);
    }
    return sum;
  }

  private Value reduce(Op op, List<Value> terms) {
    Value total = terms.getFirst();
    for (Value term : terms.subList(1, terms.size())) {
      total = apply(op, total, term);
    }
    return total;
  }

  private Value like(Value model, double number) {
    return ir.constant(model.type(), number);
  }
}

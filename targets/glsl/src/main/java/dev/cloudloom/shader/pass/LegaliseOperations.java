package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.ParameterFlow;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.List;

/**
 * The IR defines some primitives for operands that shading languages leave undefined, or have no
 * word for. This pass rewrites those uses into ones that every language defines, with the same
 * result. Where ranges show that the undefined case cannot arise, the primitive stays.
 *
 * <pre>
 * clamp(x, 0, a)           →    min(max(x, 0), a)                   a may be negative
 * smoothstep(3, 2, x)      →    smoothstep(-3, -2, -x)              the edges must ascend
 * normalize(v)             →    v * (1 / max(length(v), 1e-30))     v may be zero
 * mod(a, b)                →    b * (q + 1) == a ? 0 : a - b * q    q = floor(a / b) may fall short
 * mod(a, 6)                →    a - 6 * floor(a * 0.16666667)       if a is no product, this one never does
 * and(bvec2 p, bvec2 q)    →    bvec2(p.x and q.x, p.y and q.y)
 * </pre>
 */
public final class LegaliseOperations extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.required("legalise-operations", LegaliseOperations::apply);

  /** What it leaves true, so far as that can be told from types alone. */
  public static final IrProperty LEGAL =
      new IrProperty(
          "only operations that every shading language has", LegaliseOperations::isLegal);

  private final Ranges ranges;
  private final ParameterFlow flow;
  private final Expansion core = new Expansion(ir);

  private LegaliseOperations(List<Value> roots) {
    this.ranges = Ranges.of(roots);
    this.flow = new ParameterFlow(roots);
  }

  private static List<Value> apply(List<Value> roots) {
    return new LegaliseOperations(roots).run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Apply apply ? legal(apply.op(), old) : super.rewrite(old);
  }

  private Value legal(Op op, Value old) {
    List<Value> operands = get(old.operands());
    Value a = operands.getFirst();
    boolean legal = isLegal(old);
    return switch (op) {
      case SMOOTHSTEP -> smoothstep(range(old, 0), range(old, 1), operands);
      case CLAMP ->
          range(old, 1).high() <= range(old, 2).low()
              ? ir.apply(op, operands)
              : core.apply(op, operands);
      case NORMALIZE -> legal ? normalize(old.operand(0)) : core.apply(op, operands);
      case MOD -> remainder(old, a, operands.getLast());
      case ABS -> legal ? ir.apply(op, a) : a;
      case SIGN -> legal ? ir.apply(op, a) : ir.apply(Op.MIN, a, ir.constant(a.type(), 1));
      case XOR -> ir.apply(legal ? op : Op.NOT_EQUAL, operands);
      case AND, OR, SELECT -> legal ? ir.apply(op, operands) : byComponent(op, operands);
      default -> legal ? ir.apply(op, operands) : core.apply(op, operands);
    };
  }

  /** Whether every language has this operation on these types. */
  private static boolean isLegal(Value value) {
    if (!(value.expr() instanceof Expr.Apply(Op op, List<Value> operands))) {
      return true;
    }
    Type first = operands.getFirst().type();
    Scalar result = value.type().scalar();
    return switch (op) {
      case DOT, LENGTH, NORMALIZE, ANY, ALL -> !first.isScalar();
      case ABS, SIGN -> result != Scalar.UINT;
      case XOR -> result != Scalar.BOOL;
      case AND, OR -> first.isScalar() || result != Scalar.BOOL;
      case SELECT -> first.isScalar() || result == Scalar.FLOAT;
      default -> true;
    };
  }

  /**
   * A GPU divides by multiplying with a reciprocal, so its 41 / 41 may fall just short of 1, and
   * its {@code mod(41, 41)} be 41. A product has no such error, so one tells whether that has
   * happened. Under exact division this changes nothing, but for an {@code a} that is a multiple
   * only once the product is rounded: a GPU may put that on either side anyway.
   */
  private Value remainder(Value old, Value a, Value b) {
    if (Idioms.isPowerOfTwo(b)) {
      return ir.apply(Op.MOD, a, b);
    } else if (b.expr() instanceof Expr.Constant(Literal divisor)
        && hasSafeReciprocal(divisor)
        && !mayBeAProduct(old.operand(0))) {
      Value quotient = ir.apply(Op.MUL, a, ir.number(1 / (float) divisor.number(0)));
      return ir.apply(Op.SUB, a, ir.apply(Op.MUL, b, ir.apply(Op.FLOOR, quotient)));
    }
    Value whole = ir.apply(Op.FLOOR, ir.apply(Op.DIV, a, b));
    Value rest = ir.apply(Op.SUB, a, ir.apply(Op.MUL, b, whole));
    Value nextMultiple = ir.apply(Op.MUL, b, ir.apply(Op.ADD, whole, ir.number(1)));
    return ir.apply(
        Op.SELECT, ir.apply(Op.EQUAL, nextMultiple, a), ir.constant(rest.type(), 0), rest);
  }

  /**
   * Whether it is a whole number whose reciprocal, as a float, is out by at most a part in 2^25. A
   * multiple times that reciprocal then rounds to the true quotient, and needs no test.
   */
  private static boolean hasSafeReciprocal(Literal divisor) {
    double b = divisor.number(0);
    return divisor.isAll(Math.rint(b)) && Math.abs(1 / (float) b * b - 1) <= 0x1p-25;
  }

  /** A driver would merge its factor with the reciprocal, and round the two as one. */
  private boolean mayBeAProduct(Value value) {
    return flow.producers(value).stream().anyMatch(each -> each.is(Op.MUL) || each.is(Op.DIV));
  }

  private Interval range(Value old, int operand) {
    return ranges.range(old.operand(operand));
  }

  private Value smoothstep(Interval from, Interval to, List<Value> operands) {
    if (from.high() < to.low()) {
      return ir.apply(Op.SMOOTHSTEP, operands);
    }
    Value a = Idioms.unsplat(operands.get(0));
    Value b = Idioms.unsplat(operands.get(1));
    Value x = operands.get(2);
    // Negation is exact, where `1 - smoothstep(b, a, x)` would round.
    return to.high() < from.low()
        ? ir.apply(Op.SMOOTHSTEP, negated(a), negated(b), negated(x))
        : ir.apply(Op.SMOOTHSTEP, ir.number(0), ir.number(1), core.progress(a, b, x));
  }

  private Value negated(Value value) {
    return value.is(Op.NEG) ? value.operand(0) : ir.apply(Op.NEG, value);
  }

  private Value normalize(Value old) {
    List<Value> parts = old.expr() instanceof Expr.Construct ? old.operands() : List.of(old);
    Value vector = get(old);
    // Far enough from zero that the square of the length is no denormal.
    if (parts.stream().map(ranges::range).anyMatch(r -> r.low() > 1e-15 || r.high() < -1e-15)) {
      return ir.apply(Op.NORMALIZE, vector);
    }
    Value length = ir.apply(Op.MAX, ir.apply(Op.LENGTH, vector), ir.number(Expansion.TINY));
    return ir.apply(Op.MUL, vector, ir.apply(Op.DIV, ir.number(1), length));
  }

  private Value byComponent(Op op, List<Value> operands) {
    List<Value> components = new ArrayList<>();
    while (components.size() < operands.getFirst().type().length()) {
      components.add(
          ir.apply(op, operands.stream().map(v -> ir.element(v, components.size())).toList()));
    }
    return ir.vector(components);
  }
}

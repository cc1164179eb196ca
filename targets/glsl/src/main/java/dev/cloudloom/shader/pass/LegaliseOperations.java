package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.Splats;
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
 * and(bvec2 p, bvec2 q)    →    bvec2(p.x and q.x, p.y and q.y)
 * </pre>
 */
public final class LegaliseOperations extends Rewriter {
  private final Ranges ranges;
  private final Expansion core = new Expansion(ir);

  private LegaliseOperations(List<Value> roots) {
    this.ranges = Ranges.of(roots);
  }

  public static List<Value> apply(List<Value> roots) {
    return new LegaliseOperations(roots).run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Apply apply ? legal(apply.op(), old) : super.rewrite(old);
  }

  private Value legal(Op op, Value old) {
    List<Value> operands = get(old.operands());
    Value a = operands.getFirst();
    boolean vector = a.type() instanceof Type.Vector && !a.type().isScalar();
    boolean unsigned = old.type().scalar() == Scalar.UINT;
    return switch (op) {
      case SMOOTHSTEP -> smoothstep(range(old, 0), range(old, 1), operands);
      case CLAMP ->
          range(old, 1).high() <= range(old, 2).low()
              ? ir.apply(op, operands)
              : core.apply(op, operands);
      case NORMALIZE -> vector ? normalize(old.operand(0)) : core.apply(op, operands);
      case DOT, LENGTH, ANY, ALL -> vector ? ir.apply(op, operands) : core.apply(op, operands);
      case ABS -> unsigned ? a : ir.apply(op, a);
      case SIGN -> unsigned ? ir.apply(Op.MIN, a, ir.constant(a.type(), 1)) : ir.apply(op, a);
      case XOR -> ir.apply(a.type().scalar() == Scalar.BOOL ? Op.NOT_EQUAL : op, operands);
      // Not every language has logic on vectors of bools, or chooses between integers by one.
      case AND, OR -> split(op, operands, vector && a.type().scalar() == Scalar.BOOL);
      case SELECT -> split(op, operands, vector && old.type().scalar() != Scalar.FLOAT);
      default -> ir.apply(op, operands);
    };
  }

  private Interval range(Value old, int operand) {
    return ranges.range(old.operand(operand));
  }

  private Value smoothstep(Interval from, Interval to, List<Value> operands) {
    if (from.high() < to.low()) {
      return ir.apply(Op.SMOOTHSTEP, operands);
    }
    Value a = Splats.scalarOf(operands.get(0));
    Value b = Splats.scalarOf(operands.get(1));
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

  private Value split(Op op, List<Value> operands, boolean byComponent) {
    if (!byComponent) {
      return ir.apply(op, operands);
    }
    List<Value> components = new ArrayList<>();
    while (components.size() < operands.getFirst().type().length()) {
      components.add(
          ir.apply(op, operands.stream().map(v -> ir.element(v, components.size())).toList()));
    }
    return ir.vector(components);
  }
}

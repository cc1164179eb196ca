package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;

/**
 * To keep late times precise, the clock pass adds an offset, the distance moved, to each moving
 * coordinate before its {@code floor} or sine, which costs every pixel an addition for each axis of
 * each octave. This merges the offset into the operation before.
 *
 * <pre>
 * before:  floor((x + shift) + offset)      floor(x * scale + offset)
 * after:   floor(x + (shift + offset))      floor(fma(x, scale, offset))
 * </pre>
 *
 * <p>Regrouping floats changes their rounding, so only {@link MotionOffsets} that stay small are
 * moved. A frame drawn with a float time keeps every bit. A later one moves by a rounding of the
 * near part.
 */
public final class MergeMotionOffsets extends Rewriter {
  public static final Pass<KernelIr> PASS =
      Pass.optimisation(
          "merge-motion-offsets",
          ir ->
              ir.motions().isEmpty()
                  ? ir
                  : ir.withRoots(new MergeMotionOffsets(ir).run(ir.roots())),
          IrProperty.NO_CALLS,
          IrProperty.NO_COMPOSITES,
          IrProperty.NO_TABLES);

  private final Rates rates;
  private final MotionOffsets offsets;

  private MergeMotionOffsets(KernelIr kernel) {
    rates = Rates.of(kernel.roots());
    offsets = new MotionOffsets(kernel);
  }

  @Override
  protected Value rewrite(Value old) {
    return varies(old) && isOffset(old)
        ? plus(old.operand(0), get(old.operand(1)))
        : super.rewrite(old);
  }

  private boolean isOffset(Value sum) {
    return sum.is(Op.ADD)
        && sum.type().equals(Type.FLOAT)
        && offsets.contains(sum.operand(1))
        && !offsets.isFar(sum.operand(1))
        && !varies(sum.operand(1));
  }

  /** The new value for an old one that varies, plus a new offset. */
  private Value plus(Value old, Value offset) {
    if (isOffset(old)) {
      return plus(old.operand(0), ir.apply(Op.ADD, get(old.operand(1)), offset));
    } else if (old.is(Op.MUL)) {
      return ir.apply(Op.FMA, get(old.operand(0)), get(old.operand(1)), offset);
    } else if (old.expr() instanceof Expr.Apply(Op op, List<Value> operands)
        && (op == Op.ADD || op == Op.SUB || op == Op.FMA)) {
      int last = operands.size() - 1;
      for (int i = last; i >= (op == Op.FMA ? last : 0); i--) {
        if (!varies(operands.get(i))) {
          Value[] fresh = get(operands).toArray(Value[]::new);
          fresh[i] = ir.apply(op == Op.SUB && i == last ? Op.SUB : Op.ADD, fresh[i], offset);
          return ir.apply(op, fresh);
        }
      }
    }
    return ir.apply(Op.ADD, get(old), offset);
  }

  private boolean varies(Value value) {
    return !rates.rate(value).isUniform();
  }
}

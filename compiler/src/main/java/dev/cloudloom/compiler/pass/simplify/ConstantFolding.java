package dev.cloudloom.compiler.pass.simplify;

import dev.cloudloom.compiler.ir.Arithmetic;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes a primitive whose operands are all constants. */
public final class ConstantFolding extends Rewriter {
  private ConstantFolding(Builder ir) {
    super(ir);
  }

  /**
   * As {@link Builder#apply}, but folded if its operands, or the condition of a choice, are
   * constant.
   */
  public static Value apply(Builder ir, Op op, List<Value> operands) {
    Value value = ir.apply(op, operands);
    if (op == Op.SELECT && (value.operand(0).isAll(0) || value.operand(0).isAll(1))) {
      return value.operand(value.operand(0).isAll(1) ? 1 : 2);
    }
    return Objects.requireNonNullElse(of(ir, op, value.operands()), value);
  }

  /** The constant result; or null if there is none that every target can write down. */
  public static @Nullable Value of(Builder ir, Op op, List<Value> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).literal() == null) {
        return null;
      }
    }
    if (op.isComposite()) {
      Value expanded = new Expansion(ir).apply(op, operands);
      Value folded = new ConstantFolding(ir).run(List.of(expanded)).getFirst();
      return folded.literal() == null ? null : folded;
    }
    List<Literal> literals = new ArrayList<>();
    operands.forEach(operand -> literals.add(operand.literal()));
    Literal result = Arithmetic.evaluate(op, ir.apply(op, operands).type(), literals);
    for (int i = 0; i < result.type().components(); i++) {
      if (!Double.isFinite(result.number(i))) {
        return null;
      }
    }
    return ir.constant(result);
  }

  @Override
  protected Value rewrite(Value old) {
    Value folded =
        old.expr() instanceof Expr.Apply(Op op, List<Value> operands)
            ? of(ir, op, get(operands))
            : null;
    return folded != null ? folded : super.rewrite(old);
  }
}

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
import org.jspecify.annotations.Nullable;

/** Computes a primitive whose operands are all constants. */
public final class ConstantFolding extends Rewriter {
  private ConstantFolding(Builder ir) {
    super(ir);
  }

  /** The constant result; or null if there is none that every target can write down. */
  public static @Nullable Value of(Builder ir, Op op, List<Value> operands) {
    List<Literal> literals = new ArrayList<>();
    for (Value operand : operands) {
      Literal literal = operand.literal();
      if (literal == null) {
        return null;
      }
      literals.add(literal);
    }
    if (op.isComposite()) {
      Value expanded = new Expansion(ir).apply(op, operands);
      Value folded = new ConstantFolding(ir).run(List.of(expanded)).getFirst();
      return folded.literal() == null ? null : folded;
    }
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

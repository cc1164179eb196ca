package dev.cloudloom.compiler.pass.legalise;

import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;

/**
 * Replaces each composite primitive with its meaning in core ones, for engines that know only
 * those.
 *
 * <pre>{@code
 * before: clamp(fract(x), a, b)
 * after:  min(max(x - floor(x), a), b)
 * }</pre>
 */
public final class ExpandComposites extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.required("expand-composites", ExpandComposites::apply);

  private final Expansion expansion = new Expansion(ir);

  private ExpandComposites() {}

  public static List<Value> apply(List<Value> roots) {
    return new ExpandComposites().run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Apply(Op op, List<Value> operands)
        ? expansion.apply(op, get(operands))
        : super.rewrite(old);
  }
}

package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Expansion;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** Replaces each composite primitive with its meaning, for engines that know only the core ones. */
public final class Expand extends Rewriter {
  private final Expansion expansion = new Expansion(ir);

  private Expand() {}

  public static List<Value> apply(List<Value> roots) {
    return new Expand().run(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Apply(Op op, List<Value> operands)
        ? expansion.apply(op, get(operands))
        : super.rewrite(old);
  }
}

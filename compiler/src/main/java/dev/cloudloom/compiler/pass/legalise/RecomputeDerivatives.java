package dev.cloudloom.compiler.pass.legalise;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A derivative needs the neighbouring pixel's value, and a kernel pays to read that from another
 * lane. This pass computes the operand again for the neighbour in the 2×2 quad instead.
 *
 * <pre>{@code
 * before: ddx(f(column))
 * after:  step = even(column) ? 1 : -1;  (f(column + step) - f(column)) * step
 * }</pre>
 *
 * <p>It does so where the operand is cheap, since the result can then be hoisted or skipped like
 * any other work. The kernel reads the remaining derivatives from the neighbouring lanes.
 */
public final class RecomputeDerivatives extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation(
          "recompute-derivatives", RecomputeDerivatives::whereCheap, IrProperty.NO_CALLS);

  private final Rates rates;
  private final CostModel cost = new CostModel();
  private double unspent;

  private RecomputeDerivatives(List<Value> roots) {
    rates = Rates.of(roots);
  }

  private static List<Value> whereCheap(List<Value> roots) {
    return Walk.finds(roots, Quads::isDerivative)
        ? new RecomputeDerivatives(roots).run(roots)
        : roots;
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Apply(Op op, List<Value> operands)
            && Quads.isDerivative(old)
            && isCheap(operands.getFirst())
        ? of(ir, op, get(operands.getFirst()))
        : super.rewrite(old);
  }

  private boolean isCheap(Value operand) {
    unspent = CostModel.LANE_EXCHANGE * operand.type().components();
    Walk.values(List.of(operand), this::pay);
    return unspent > 0;
  }

  /**
   * Subtracts a value's time from the budget, and says whether to go on to its operands. A
   * derivative uses up the budget, so that none is ever recomputed.
   */
  private boolean pay(Value value) {
    if (unspent <= 0 || rates.rate(value) != Rate.PIXEL) {
      return false;
    }
    unspent = Quads.isDerivative(value) ? 0 : unspent - cost.time(value);
    return true;
  }

  /** The derivative of a projected value, as the difference from its neighbour in the quad. */
  static Value of(Builder ir, Op op, Value value) {
    Value here = ir.input(op == Op.DDX ? Builtin.COLUMN : Builtin.ROW);
    Value odd = ir.apply(Op.AND, ir.apply(Op.TO_INT, here), ir.integer(1));
    Value step =
        ir.apply(Op.SELECT, ir.apply(Op.EQUAL, odd, ir.integer(0)), ir.number(1), ir.number(-1));
    Map<Value, Value> moved = new HashMap<>(Map.of(here, ir.apply(Op.ADD, here, step)));
    ExposeDerivatives.outerVariables(value).forEach(variable -> moved.put(variable, variable));
    Value neighbour = new Rewriter(ir).instantiate(List.of(value), moved).getFirst();
    return ir.apply(Op.MUL, ir.apply(Op.SUB, neighbour, value), step);
  }
}

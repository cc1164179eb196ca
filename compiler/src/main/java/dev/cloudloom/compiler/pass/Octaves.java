package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A fractal noise is one term of a sum while it is a loop, or in a function. Written out, each
 * octave is a term, and {@link Shortcuts} can stop after the first few.
 */
final class Octaves {
  /** Among fewer, a test skips too little to be worth the longer code. */
  private static final int FEWEST = 5;

  /** How far below a term to look, through calls and through scaling. */
  private static final int MAX_DEPTH = 12;

  private final Set<Function> functions = new HashSet<>();
  private final Set<Value> loops = new HashSet<>();

  /** Notes what hides the octaves of a term, if it has any. */
  void lookInto(Value term) {
    hides(term, MAX_DEPTH);
  }

  /** Opens the functions that were noted; or if there are none, the loops. */
  List<Value> open(List<Value> roots) {
    if (!functions.isEmpty()) {
      return Prune.apply(Inline.only(roots, functions::contains));
    }
    return loops.isEmpty() ? roots : Simplify.apply(Unroll.only(roots, loops::contains));
  }

  private boolean hides(Value value, int depth) {
    if (depth == 0) {
      return false;
    } else if (value.is(Op.ADD) || value.is(Op.SUB) || value.is(Op.MUL) || value.is(Op.FMA)) {
      return value.operands().stream().anyMatch(operand -> hides(operand, depth - 2));
    }
    if (!(value.expr() instanceof Expr.Result(Value tuple, int slot))) {
      return false;
    }
    if (tuple.expr() instanceof Expr.Call(Function function, _)
        && hides(function.results().get(slot), depth - 1)) {
      functions.add(function);
      return true;
    }
    if (tuple.expr() instanceof Expr.Loop loop
        && Unroll.isShort(loop)
        && loop.limit() >= FEWEST
        && addsWeighted(loop, slot)) {
      loops.add(tuple);
      return true;
    }
    return false;
  }

  /** Whether each turn adds something to a carried total, times a weight that is carried too. */
  private static boolean addsWeighted(Expr.Loop loop, int slot) {
    Value next = loop.next().get(slot);
    Value product = next.is(Op.ADD) && next.operand(1).is(Op.MUL) ? next.operand(1) : next;
    return (product.is(Op.FMA) || !product.equals(next))
        && next.operands().contains(loop.carried().get(slot))
        && product.operands().subList(0, 2).stream().anyMatch(loop.carried()::contains);
  }
}

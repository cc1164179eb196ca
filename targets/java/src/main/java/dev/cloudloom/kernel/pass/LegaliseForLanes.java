package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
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
 * Rewrites the integer operations and loops that vector units lack, keeping every bit. Afterwards a
 * loop's count is the same for all lanes, so lanes part only by its {@code until}.
 *
 * <pre>
 * before:  n / 8                        after:  n &gt;&gt; 3
 * before:  min(u, v), on uints          after:  u &lt; v ? u : v
 * before:  repeat i in n { ... }        after:  n &gt; 0 ? repeat i in LIMIT { ... until i + 1 &gt;= n }
 *          where n differs by lane                      : the initial values
 * </pre>
 */
public final class LegaliseForLanes extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.required(
          "legalise-for-lanes",
          roots -> new LegaliseForLanes(roots).run(roots),
          IrProperty.NO_CALLS,
          IrProperty.NO_COMPOSITES);

  private final Rates rates;
  private final Ranges ranges;

  private LegaliseForLanes(List<Value> roots) {
    rates = Rates.of(roots);
    ranges = Ranges.of(roots);
  }

  @Override
  protected Value rewrite(Value old) {
    return switch (old.expr()) {
      case Expr.Loop loop -> loop(loop);
      case Expr.Apply apply when !rates.rate(old).isUniform() && apply.op() != Op.FETCH ->
          onLanes(apply.op(), old);
      default -> super.rewrite(old);
    };
  }

  private Value onLanes(Op op, Value old) {
    Value a = get(old.operands().getFirst());
    Value b = get(old.operands().getLast());
    Interval first = ranges.range(old.operands().getFirst());
    boolean unsigned = a.type().scalar() == Scalar.UINT;
    return switch (op) {
      case ADD -> a.type().equals(Type.FLOAT) ? super.rewrite(old) : integerSum(a, b);
      case DIV, REM -> isPowerOfTwo(b) ? byBits(op, a, b) : super.rewrite(old);
      case MIN -> unsigned ? choose(Op.LESS, a, b) : super.rewrite(old);
      case MAX -> unsigned ? choose(Op.GREATER, a, b) : super.rewrite(old);
      case TO_FLOAT -> unsigned ? fromUnsigned(a, first) : super.rewrite(old);
      case TO_UINT -> a.type().equals(Type.FLOAT) ? toUnsigned(a, first) : super.rewrite(old);
      default -> super.rewrite(old);
    };
  }

  /**
   * Integers wrap, so their sums can be regrouped. With constants added last, the corners of a cell
   * share one sum and take an addition each.
   */
  private Value integerSum(Value a, Value b) {
    int constant = 0;
    List<Value> terms = new ArrayList<>();
    for (Value term : List.of(a, b)) {
      for (Value part :
          term.is(Op.ADD) && term.operand(1).literal() != null ? term.operands() : List.of(term)) {
        if (part.expr() instanceof Expr.Constant(Literal literal)) {
          constant += literal.bits(0);
        } else {
          terms.add(part);
        }
      }
    }
    if (constant != 0) {
      terms.add(ir.constant(Literal.ofBits(a.type(), constant)));
    }
    return terms.stream().reduce((sum, term) -> ir.apply(Op.ADD, sum, term)).orElseThrow();
  }

  private static boolean isPowerOfTwo(Value divisor) {
    Literal known = divisor.literal();
    return known != null
        && !known.type().equals(Type.FLOAT)
        && Integer.bitCount(known.bits(0)) == 1;
  }

  private Value byBits(Op op, Value a, Value divisor) {
    int bit = ((Expr.Constant) divisor.expr()).literal().bits(0);
    return op == Op.DIV
        ? with(Op.SHIFT_RIGHT, a, Integer.numberOfTrailingZeros(bit))
        : with(Op.AND, a, bit - 1);
  }

  private Value choose(Op order, Value a, Value b) {
    return ir.apply(Op.SELECT, ir.apply(order, a, b), a, b);
  }

  /** Each half converts exactly, so the one rounding is the fused sum's. */
  private Value fromUnsigned(Value a, Interval known) {
    if (known.high() <= Integer.MAX_VALUE) {
      return signedToFloat(a);
    }
    Value high = signedToFloat(with(Op.SHIFT_RIGHT, a, 16));
    return ir.apply(Op.FMA, high, ir.number(0x1p16), signedToFloat(with(Op.AND, a, 0xffff)));
  }

  private Value signedToFloat(Value a) {
    return ir.apply(Op.TO_FLOAT, ir.apply(Op.TO_INT, a));
  }

  /** The upper half of the range has the bits of the int that is 2^32 less. */
  private Value toUnsigned(Value a, Interval known) {
    Value signed =
        known.high() < 0x1p31
            ? a
            : ir.apply(Op.SELECT, with(Op.LESS, a, 0x1p31), a, with(Op.SUB, a, 0x1p32));
    return ir.apply(Op.TO_UINT, ir.apply(Op.TO_INT, signed));
  }

  private Value loop(Expr.Loop old) {
    Expr.Loop loop = copy(old);
    // A count's proven bound fails for a NaN, and in lanes that hold no pixel.
    Value count =
        loop.count().literal() != null ? loop.count() : with(Op.MIN, loop.count(), loop.limit());
    if (rates.rate(old.count()).isUniform() && rates.rate(old.until()).isUniform()) {
      return counted(loop, count, loop.until());
    }
    Value last = ir.apply(Op.GREATER_EQUAL, with(Op.ADD, loop.counter(), 1), count);
    Value until = loop.leavesEarly() ? ir.apply(Op.OR, loop.until(), last) : last;
    Value atLeastOnce = counted(loop, ir.integer(loop.limit()), ir.name(until, "done"));
    if (ranges.range(old.count()).low() >= 1) {
      return atLeastOnce;
    }
    List<Value> results = ir.results(atLeastOnce);
    for (int i = 0; i < results.size(); i++) {
      Value entered = with(Op.GREATER, count, 0);
      results.set(i, ir.apply(Op.SELECT, entered, results.get(i), loop.initial().get(i)));
    }
    return ir.tuple(results);
  }

  private Value counted(Expr.Loop loop, Value count, Value until) {
    return ir.loop(
        new Expr.Loop(
            loop.scope(),
            count,
            loop.limit(),
            loop.initial(),
            loop.next(),
            until,
            loop.collected()));
  }

  private Value with(Op op, Value a, double constant) {
    return ir.apply(op, a, ir.constant(a.type(), constant));
  }
}

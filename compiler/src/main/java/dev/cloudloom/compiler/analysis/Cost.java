package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rough prices, in scalar additions, for deciding what is worth a branch, a table or a function.
 */
public final class Cost {
  /** What a loop costs beyond one turn of its body: enough that skipping it always pays. */
  private static final int LOOP = 200;

  private final Map<Function, Integer> functions = new HashMap<>();

  /** The cost of one value, given its operands. */
  public int of(Value value) {
    return switch (value.expr()) {
      case Expr.Apply(Op op, List<Value> operands) ->
          op.cost() * Math.max(width(value), width(operands.getFirst()));
      case Expr.Element element -> element.index().literal() == null ? 2 * width(value) : 0;
      case Expr.Loop _ -> LOOP;
      case Expr.Call call -> of(call.function());
      case Expr.Constant _, Expr.Input _, Expr.Uniform _, Expr.Variable _ -> 0;
      case Expr.Construct _, Expr.Swizzle _, Expr.Result _ -> 0;
    };
  }

  /** The cost of all these, which stops growing at the largest int. */
  public int of(List<Value> values) {
    long total = 0;
    for (Value value : values) {
      total += of(value);
    }
    return Math.clamp(total, 0, Integer.MAX_VALUE);
  }

  /** The cost of one call. */
  public int of(Function function) {
    Integer known = functions.get(function);
    if (known == null) {
      known = of(function.inside());
      functions.put(function, known);
    }
    return known;
  }

  private static int width(Value value) {
    return value.type() instanceof Type.Image ? 1 : value.type().components();
  }
}

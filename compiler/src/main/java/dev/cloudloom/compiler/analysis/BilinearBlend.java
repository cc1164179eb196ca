package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A blend of four corners that is written out as a sum, as many imported noises have it. Its terms
 * alone span five times its range.
 *
 * <pre>
 * mix(a, b, x) + (c - a) * y * (1 - x) + (d - b) * x * y
 * </pre>
 */
record BilinearBlend(List<Value> corners, List<Value> shares) {
  /** Null for anything else. Each product's factors may come in any order. */
  static @Nullable BilinearBlend of(Value value) {
    if (!value.is(Op.ADD) || !value.type().equals(Type.FLOAT) || !value.operand(0).is(Op.ADD)) {
      return null;
    }
    Idioms.Blend top = Idioms.blend(value.operand(0).operand(0));
    if (top == null) {
      return null;
    }
    List<Value> left = factors(value.operand(0).operand(1));
    List<Value> right = factors(value.operand(1));
    Value c = takeMinuend(left, top.from());
    Value d = takeMinuend(right, top.to());
    Value one = takeMinuend(left, top.share());
    boolean weighted = one != null && one.isAll(1) && right.remove(top.share());
    return c != null && d != null && weighted && left.equals(right)
        ? new BilinearBlend(
            List.of(top.from(), top.to(), c, d), List.of(top.share(), left.getFirst()))
        : null;
  }

  /** The three factors of {@code a * b * c}, or none. */
  private static List<Value> factors(Value product) {
    List<Value> factors = new ArrayList<>();
    if (product.is(Op.MUL) && product.operand(0).is(Op.MUL)) {
      factors.addAll(product.operand(0).operands());
      factors.add(product.operand(1));
    }
    return factors;
  }

  /** Removes a factor {@code x - subtrahend}, and gives its {@code x}. */
  private static @Nullable Value takeMinuend(List<Value> factors, Value subtrahend) {
    for (int i = 0; i < factors.size(); i++) {
      if (factors.get(i).is(Op.SUB) && factors.get(i).operand(1).equals(subtrahend)) {
        return factors.remove(i).operand(0);
      }
    }
    return null;
  }
}

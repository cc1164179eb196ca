package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.simplify.AlgebraicIdentities;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.shader.NameHints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * On the clock, a noise adds a far cell to each axis of its cell, and then makes one key of the
 * axes and a seed. Integers wrap, so their sums and products can be regrouped with no change to any
 * bit. This pass gathers all the terms of such a sum that no pixel changes, so that they can be
 * hoisted as one.
 *
 * <pre>
 * before:  t = (cell + far) * k;   key = t.x + t.y + seed
 * after:   t = cell * k;           key = t.x + t.y + ((far * k).x + (far * k).y + seed)
 * </pre>
 */
public final class GroupInvariantTerms extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("group-invariant-terms", GroupInvariantTerms::apply);

  /** The two addends of a value, as new values. Either may be zero. */
  private record Terms(Value varying, Value invariant) {}

  private final Invariants invariants;
  private final AlgebraicIdentities algebra = new AlgebraicIdentities(ir);

  /** For each linear operation, the sum that alone needs it. That may be the operation itself. */
  private final Map<Value, Value> sums = new HashMap<>();

  /** For each sum, how many scalar additions of something invariant it makes. */
  private final Map<Value, Integer> additions = new HashMap<>();

  private GroupInvariantTerms(List<Value> roots) {
    invariants = Invariants.ofFrame(roots);
    roots.forEach(root -> sums.put(root, root));
    Walk.functions(roots).forEach(f -> f.results().forEach(result -> sums.put(result, result)));
    // Backwards, a value comes after all that read it.
    for (Value value : Walk.everything(roots).reversed()) {
      Value sum = isLinear(value) ? sums.getOrDefault(value, value) : null;
      for (Value operand : value.operands()) {
        sums.merge(operand, sum == null ? operand : sum, (a, b) -> a.equals(b) ? a : operand);
        if (sum != null && value.is(Op.ADD) && invariants.contains(operand)) {
          additions.merge(sum, value.type().length(), Integer::sum);
        }
      }
    }
    additions.entrySet().removeIf(sum -> sum.getValue() <= sum.getKey().type().length());
  }

  private static List<Value> apply(List<Value> roots) {
    if (!Walk.finds(roots, value -> value.is(Op.TO_INT))) {
      return roots;
    }
    GroupInvariantTerms pass = new GroupInvariantTerms(roots);
    return pass.additions.isEmpty() ? roots : pass.run(roots);
  }

  /** Whether it is an operation on varying integers that can be done on each addend instead. */
  private boolean isLinear(Value value) {
    if (value.isLeaf() || invariants.contains(value) || !isInteger(value)) {
      return false;
    } else if (value.is(Op.MUL)) {
      return value.operands().stream().anyMatch(invariants::contains);
    }
    boolean reinterprets = value.is(Op.TO_INT) || value.is(Op.TO_UINT);
    return value.is(Op.ADD)
        || value.expr() instanceof Expr.Swizzle
        || (reinterprets && isInteger(value.operand(0)));
  }

  private static boolean isInteger(Value value) {
    return value.type() instanceof Type.Vector(Scalar scalar, _)
        && (scalar == Scalar.INT || scalar == Scalar.UINT);
  }

  @Override
  protected Value rewrite(Value old) {
    if (!additions.containsKey(old)) {
      return super.rewrite(old);
    }
    Terms terms = terms(old, old, new HashMap<>());
    Value base = ir.name(terms.invariant(), NameHints.of(old) + "_base");
    return algebra.apply(Op.ADD, terms.varying(), base);
  }

  private Terms terms(Value old, Value sum, Map<Value, Terms> known) {
    Terms terms = known.get(old);
    if (terms == null) {
      Value zero = ir.constant(old.type(), 0);
      if (invariants.contains(old)) {
        terms = new Terms(zero, get(old));
      } else if (!isLinear(old) || !sum.equals(sums.getOrDefault(old, old))) {
        terms = new Terms(get(old), zero);
      } else {
        List<Terms> operands = old.operands().stream().map(v -> terms(v, sum, known)).toList();
        terms =
            new Terms(redo(old, operands, Terms::varying), redo(old, operands, Terms::invariant));
      }
      known.put(old, terms);
    }
    return terms;
  }

  /** A linear operation again, on one addend of each operand but a product's invariant factor. */
  private Value redo(Value old, List<Terms> operands, ToAddend addend) {
    List<Value> parts = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      boolean factor = old.is(Op.MUL) && invariants.contains(old.operand(i));
      parts.add(factor ? operands.get(i).invariant() : addend.of(operands.get(i)));
    }
    return old.expr() instanceof Expr.Swizzle(_, List<Integer> order)
        ? ir.swizzle(parts.getFirst(), order)
        : algebra.apply(((Expr.Apply) old.expr()).op(), parts);
  }

  private interface ToAddend {
    Value of(Terms terms);
  }
}

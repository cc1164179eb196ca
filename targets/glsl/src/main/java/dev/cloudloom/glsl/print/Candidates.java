package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The per-frame values that pixels read and the vertex stage can compute, for a {@link Handover}.
 *
 * @param costly worth computing once, in a varying or not: tables, then whatever saves most
 * @param cheap worth only a varying that is left over, which llvmpipe reads much faster than a
 *     uniform. They are floats, since a count that came in a varying would make its loop divergent.
 */
record Candidates(List<Value> costly, List<Value> cheap) {
  /**
   * Those of a program.
   *
   * @param perPixel the inputs and uniforms that the vertex stage cannot read
   */
  static Candidates of(List<Value> roots, Rates rates, Set<Expr> perPixel) {
    Savings savings = new Savings(roots);
    List<Value> costly = new ArrayList<>();
    List<Value> cheap = new ArrayList<>();
    for (Value value : passable(roots, rates, perPixel)) {
      if (Handover.isTable(value) || savings.isWorthwhile(value, Handover.size(value))) {
        costly.add(value);
      } else if (Handover.isFloats(value) && savings.of(value) > 0) {
        cheap.add(value);
      }
    }
    // What follows cheaply from another candidate must not take that one's place.
    Savings further = new Savings(roots, Set.copyOf(costly));
    Comparator<Value> order =
        Comparator.comparing(Handover::isTable).thenComparingDouble(further::of).reversed();
    costly.sort(order);
    cheap.sort(order);
    return new Candidates(costly, cheap);
  }

  private static List<Value> passable(List<Value> roots, Rates rates, Set<Expr> perPixel) {
    Set<Value> barred = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if ((value.isLeaf() && perPixel.contains(value.expr()))
          || !Collections.disjoint(barred, value.operands())
          || (value.expr() instanceof Expr.Call call
              && call.function().results().stream().anyMatch(barred::contains))) {
        barred.add(value);
      }
    }
    return rates.frontier(roots, Rate::isUniform).stream()
        .map(Inlining::unspread)
        .distinct()
        // The driver folds what is constant.
        .filter(v -> rates.rate(v) == Rate.FRAME && !barred.contains(v) && canPass(v))
        .toList();
  }

  private static boolean canPass(Value value) {
    return switch (value.type()) {
      case Type.Vector vector -> vector.scalar() != Scalar.BOOL;
      case Type.Matrix _ -> true;
      case Type.Array _ -> Handover.isTable(value);
      case Type.Image _, Type.Tuple _ -> false;
    };
  }
}

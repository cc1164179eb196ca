package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.shader.HostCapabilities;
import dev.cloudloom.shader.StagedProgram;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values that pixels read, that are the same for all of them, and that the vertex stage could
 * compute instead.
 *
 * @param costly worth computing once, in a varying or not: tables, then whatever saves most
 * @param cheap worth only a varying that is left over, which llvmpipe reads much faster than a
 *     uniform. They are floats, since a count that came in a varying would make its loop divergent
 * @param freeVaryings how many slots the host has for them
 * @param rates on this host, where some built-ins are known only per pixel
 */
record PerFrameValues(List<Value> costly, List<Value> cheap, int freeVaryings, Rates rates) {
  static PerFrameValues of(List<Value> roots, HostCapabilities host) {
    Set<Builtin> perPixel = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (host.isFragmentOnly(value) && value.expr() instanceof Expr.Input(Builtin builtin)) {
        perPixel.add(builtin);
      }
    }
    Rates rates = Rates.of(roots, perPixel);
    CostModel cost = new CostModel();
    Map<Value, Double> savings = cost.withOperands(Walk.everything(roots), Set.of());
    List<Value> costly = new ArrayList<>();
    List<Value> cheap = new ArrayList<>();
    for (Value value : passable(roots, rates, host)) {
      double saving = savings.getOrDefault(value, 0.0);
      int threshold = Tuning.LLVMPIPE.worthAVarying() * StagedProgram.slots(value.type());
      if (isTable(value) || saving >= threshold) {
        costly.add(value);
      } else if (VaryingPacker.isFloats(value) && saving > 0) {
        cheap.add(value);
      }
    }
    // A value that is cheap to compute from another candidate must not take that one's varying.
    Map<Value, Double> further = cost.withOperands(Walk.everything(roots), Set.copyOf(costly));
    Comparator<Value> order =
        Comparator.comparing(PerFrameValues::isTable)
            .thenComparingDouble(value -> further.getOrDefault(value, 0.0))
            .reversed();
    costly.sort(order);
    cheap.sort(order);
    return new PerFrameValues(costly, cheap, host.freeVaryings(roots), rates);
  }

  private static List<Value> passable(List<Value> roots, Rates rates, HostCapabilities host) {
    Set<Value> barred = new HashSet<>();
    for (Value value : Walk.everything(roots)) {
      if (host.isFragmentOnly(value)
          || !Collections.disjoint(barred, value.operands())
          || (value.expr() instanceof Expr.Call call
              && call.function().results().stream().anyMatch(barred::contains))) {
        barred.add(value);
      }
    }
    return rates.frontier(roots, Rate::isUniform).stream()
        .map(Idioms::unsplat)
        .distinct()
        // The driver folds what is constant.
        .filter(v -> rates.rate(v) == Rate.FRAME && !barred.contains(v) && fitsVarying(v))
        .toList();
  }

  private static boolean fitsVarying(Value value) {
    return switch (value.type()) {
      case Type.Vector vector -> vector.scalar() != Scalar.BOOL;
      case Type.Matrix _ -> true;
      case Type.Array _ -> isTable(value);
      case Type.Image _, Type.Tuple _ -> false;
    };
  }

  /** Whether it is an array that a loop collects, an element in each iteration. */
  private static boolean isTable(Value value) {
    return value.expr() instanceof Expr.Result(Value tuple, int slot)
        && tuple.expr() instanceof Expr.Loop loop
        && slot >= loop.next().size();
  }
}

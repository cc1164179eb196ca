package dev.cloudloom.compiler.pass.loops;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The part of a per-pixel loop that is <em>uniform</em>: it depends only on the frame and the
 * iteration.
 *
 * @param uniformSlots the carried values that are uniform
 * @param entries the uniform values that the rest of the body reads
 * @param saving the cost of computing them, each iteration
 */
record UniformLoopWork(Value loop, List<Integer> uniformSlots, List<Value> entries, int saving) {
  /**
   * An entry that costs no more than this to compute from the others is not worth a scarce varying.
   */
  private static final int WORTH_ROOM = 6;

  /**
   * The loops with at least {@code worth} of uniform work, considering only entries that are {@code
   * storable}.
   */
  static List<UniformLoopWork> find(
      List<Value> roots, Rates rates, Predicate<Value> storable, int worth) {
    List<UniformLoopWork> found = new ArrayList<>();
    CostModel cost = new CostModel();
    for (Value value : Walk.everything(roots)) {
      if (value.expr() instanceof Expr.Loop loop
          && loop.collected().isEmpty()
          && rates.isPerFrame(loop.count())
          && !rates.rate(value).isUniform()) {
        UniformLoopWork work = of(value, loop, rates, storable, cost);
        if (work.saving() >= worth) {
          found.add(work);
        }
      }
    }
    return found;
  }

  static boolean isFloats(Value value) {
    return value.type().scalar() == Scalar.FLOAT;
  }

  int limit() {
    return ((Expr.Loop) loop.expr()).limit();
  }

  /** The entries, less those that follow cheaply from the others. Never empty. */
  List<Value> essentialEntries() {
    CostModel cost = new CostModel();
    List<Value> essential = new ArrayList<>(entries);
    for (Value entry : entries.reversed()) {
      List<Value> work =
          Walk.values(
              List.of(entry), v -> !v.isClosed() && (v.equals(entry) || !essential.contains(v)));
      if (essential.size() > 1 && cost.of(work) <= WORTH_ROOM) {
        essential.remove(entry);
      }
    }
    return essential;
  }

  private static UniformLoopWork of(
      Value value, Expr.Loop loop, Rates rates, Predicate<Value> storable, CostModel cost) {
    List<Value> body = Walk.inside(loop.scope(), loop.body());
    Set<Value> varying = varying(loop, body, rates);
    List<Integer> uniformSlots = new ArrayList<>();
    List<Value> remaining = new ArrayList<>(List.of(loop.until()));
    for (int slot = 0; slot < loop.next().size(); slot++) {
      if (varying.contains(loop.carried().get(slot))) {
        remaining.add(loop.next().get(slot));
      } else {
        uniformSlots.add(slot);
      }
    }
    Set<Value> inside = new HashSet<>(body);
    List<Value> entries = new ArrayList<>();
    Walk.values(
        remaining,
        v -> {
          boolean entry =
              !varying.contains(v)
                  && v.freeScopes().equals(Set.of(loop.scope()))
                  && !v.isLeaf()
                  && !Idioms.isSplat(v)
                  && v.type() instanceof Type.Vector
                  && storable.test(v);
          if (entry) {
            entries.add(v);
          }
          return !entry && inside.contains(v);
        });
    int saving = cost.of(Walk.values(entries, inside::contains));
    return new UniformLoopWork(value, uniformSlots, entries, saving);
  }

  /** What is not uniform: it depends on the pixel, or on a loop or function around this one. */
  private static Set<Value> varying(Expr.Loop loop, List<Value> body, Rates rates) {
    Set<Value> varying = new HashSet<>();
    for (Value outside : Walk.border(loop.scope(), loop.operands())) {
      if (!rates.isPerFrame(outside)) {
        varying.add(outside);
      }
    }
    int before;
    do {
      before = varying.size();
      for (Value value : body) {
        if (!rates.rate(value).isUniform()
            || value.operands().stream().anyMatch(varying::contains)) {
          varying.add(value);
        }
      }
      for (int slot = 0; slot < loop.next().size(); slot++) {
        if (varying.contains(loop.initial().get(slot)) || varying.contains(loop.next().get(slot))) {
          varying.add(loop.carried().get(slot));
        }
      }
    } while (varying.size() > before);
    return varying;
  }
}

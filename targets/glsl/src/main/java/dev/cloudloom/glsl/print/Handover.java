package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.loops.TabulateUniformWork;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The per-frame work that leaves the fragment stage. Every vertex computes it alike and hands it
 * over in flat varyings, the dearest values first, for as long as the engine's varyings last.
 *
 * @param roots the program's, with loops reading tables where that pays
 * @param varyings what each varying holds: one value, or floats that share a vector
 */
record Handover(List<Value> roots, List<List<Value>> varyings) {

  /**
   * Plans for so many vectors.
   *
   * @param perPixel the inputs and uniforms that the vertex stage cannot read
   */
  static Handover of(List<Value> roots, Set<Expr> perPixel, int slots) {
    Set<Builtin> builtins =
        perPixel.stream()
            .filter(Expr.Input.class::isInstance)
            .map(input -> ((Expr.Input) input).builtin())
            .collect(Collectors.toSet());
    roots = SteadyArguments.apply(roots);
    if (Walk.hasLoops(roots)) {
      Rates rates = Rates.of(roots, builtins);
      // Tables would take every slot, and leave each pixel the work that they were computed from.
      int spare = size(fit(Candidates.of(roots, rates, perPixel).costly(), slots / 5, true));
      roots = RemoveDeadVariables.apply(TabulateUniformWork.within(roots, rates, slots - spare));
    }
    List<Value> tabled = Simplify.apply(roots);
    Candidates candidates = Candidates.of(tabled, Rates.of(tabled, builtins), perPixel);
    boolean crowded = candidates.costly().stream().mapToInt(Handover::size).sum() > slots;
    List<List<Value>> varyings = fit(candidates.costly(), slots, crowded);
    varyings.addAll(fit(candidates.cheap(), slots - size(varyings), false));
    List<Value> handed = new Handover(tabled, varyings).values();
    Set<Value> ahead = new HashSet<>(candidates.costly());
    ahead.addAll(handed);
    Lift lift = Lift.toMain(tabled, ahead, handed);
    return lift.isIdle()
        ? new Handover(tabled, varyings)
        : new Handover(lift.run(tabled), varyings.stream().map(lift::run).toList());
  }

  List<Value> values() {
    return varyings.stream().flatMap(List::stream).toList();
  }

  /** Sharing a vector costs a value its name, so it is kept for when there is no other way. */
  private static List<List<Value>> fit(List<Value> candidates, int slots, boolean share) {
    List<List<Value>> varyings = new ArrayList<>();
    for (Value value : candidates) {
      List<Value> roomy =
          varyings.stream().filter(v -> share && hasRoom(v, value)).findFirst().orElse(null);
      if (roomy != null) {
        roomy.add(value);
      } else if (size(varyings) + size(value) <= slots) {
        varyings.add(new ArrayList<>(List.of(value)));
      }
    }
    return varyings;
  }

  private static boolean hasRoom(List<Value> varying, Value value) {
    return isFloats(value)
        && isFloats(varying.getFirst())
        && width(varying) + value.type().length() <= 4;
  }

  static int width(List<Value> varying) {
    return varying.stream().mapToInt(value -> value.type().length()).sum();
  }

  static boolean isFloats(Value value) {
    return value.type() instanceof Type.Vector vector && vector.scalar() == Scalar.FLOAT;
  }

  static boolean isTable(Value value) {
    return value.expr() instanceof Expr.Result(Value tuple, int slot)
        && tuple.expr() instanceof Expr.Loop loop
        && slot >= loop.next().size();
  }

  private static int size(List<List<Value>> varyings) {
    return varyings.stream().mapToInt(varying -> size(varying.getFirst())).sum();
  }

  static int size(Value value) {
    return value.type() instanceof Type.Vector ? 1 : value.type().length();
  }
}

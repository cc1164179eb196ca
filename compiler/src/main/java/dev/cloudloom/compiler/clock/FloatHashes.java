package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.ParameterFlow;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the motions that carry a lattice whose cells go into a <em>float hash</em>: a sine or a
 * fraction, magnified and made a fraction again, as in {@code fract(sin(dot(cell, k)) * 43758.5)}.
 * Such a hash turns a change in the last bit of its input into another number altogether.
 *
 * <p>It makes a trial run of {@link SplitMotions}, in which each motion's uniform stands for its
 * own far part. So a cell's far part shows which motions carry it.
 */
final class FloatHashes implements SplitMotions.Arithmetic {
  /** With less magnification it is a smooth pattern, such as stripes that a wave bends. */
  private static final double LEAST_GAIN = 16;

  /** These make or pass on a cell too, though no pair is kept through them. */
  private static final Set<Op> TRUNCATIONS = EnumSet.of(Op.TRUNC, Op.TO_INT, Op.TO_FLOAT);

  /** A sine or a fraction of the old program, and the far part of the cell that it was given. */
  private record Hashing(Value step, Value cell) {}

  /** The far parts of a cell and of another moving value, which one operation reads. */
  private record Meeting(Value cell, Value other) {}

  private final NearFarArithmetic pairs = new NearFarArithmetic();
  private final Set<Value> candidates;
  private final List<Hashing> hashings = new ArrayList<>();
  private final List<Meeting> meetings = new ArrayList<>();

  private FloatHashes(Set<Value> candidates) {
    this.candidates = candidates;
  }

  /**
   * Those of the motions' uniforms that reach a float hash by way of a rounding. With them come any
   * that meet a cell of theirs, as in {@code cell / 6 - time / 3}, or a restart would part the two.
   *
   * @param known uniforms to take as reaching one, whatever these roots do
   */
  static Set<Parameter> motionsInto(
      List<Value> roots, Set<Parameter> motions, Set<Parameter> known) {
    Set<Value> candidates = firstSteps(roots, _ -> Interval.ALL);
    if (candidates.isEmpty() && known.isEmpty()) {
      return Set.of();
    }
    FloatHashes trial = new FloatHashes(candidates);
    ParameterFlow split = new ParameterFlow(trial.run(roots, motions));
    Set<Parameter> found = split.of(trial.hashedCells(roots));
    found.addAll(known);
    found.retainAll(motions);
    for (int before = 0; before < found.size(); ) {
      before = found.size();
      for (Meeting meeting : trial.meetings) {
        if (!Collections.disjoint(split.of(List.of(meeting.cell())), found)) {
          split.of(List.of(meeting.other())).stream().filter(motions::contains).forEach(found::add);
        }
      }
    }
    return found;
  }

  private List<Value> run(List<Value> roots, Set<Parameter> motions) {
    Map<Parameter, Value> readings = new HashMap<>();
    for (Parameter motion : motions) {
      Value far = pairs.ir().uniform(motion);
      readings.put(motion, pairs.of(pairs.ir().constant(far.type(), 0), far, PairKind.MOTION));
    }
    return SplitMotions.apply(roots, pairs, this, readings);
  }

  /** Ranges are costly, so only a program with a likely hash pays for them. */
  private List<Value> hashedCells(List<Value> roots) {
    Set<Value> steps = hashings.isEmpty() ? Set.of() : firstSteps(roots, Ranges.of(roots)::range);
    return hashings.stream().filter(it -> steps.contains(it.step())).map(Hashing::cell).toList();
  }

  @Override
  public Value redo(Value old, List<Value> operands) {
    noteMeetings(operands);
    Value first = operands.getFirst();
    if (candidates.contains(old) && isCell(first)) {
      hashings.add(new Hashing(old, pairs.far(first)));
    } else if (old.expr() instanceof Expr.Apply(Op op, _)
        && TRUNCATIONS.contains(op)
        && pairs.kind(first).isPair()) {
      Value far = pairs.ir().apply(op, pairs.far(first));
      return pairs.of(far, far, new PairKind(2, false));
    }
    return pairs.redo(old, operands);
  }

  private void noteMeetings(List<Value> operands) {
    for (Value cell : operands) {
      for (Value other : operands) {
        if (isCell(cell) && pairs.kind(other).isPair() && !other.equals(cell)) {
          meetings.add(new Meeting(pairs.far(cell), pairs.far(other)));
        }
      }
    }
  }

  private boolean isCell(Value value) {
    return pairs.kind(value).depth() > 1;
  }

  /** The sines and fractions that, within one body, are magnified on their way to a fraction. */
  private static Set<Value> firstSteps(List<Value> roots, Function<Value, Interval> ranges) {
    List<Value> fractions = Walk.everything(roots).stream().filter(Idioms::isFraction).toList();
    List<Value> behind = Walk.values(fractions, value -> !(value.type() instanceof Type.Tuple));
    Map<Value, Double> gains = new HashMap<>();
    // Backwards, a value comes after all that read it.
    for (Value value : behind.reversed()) {
      double gain = Math.max(gains.getOrDefault(value, 0.0), Idioms.isFraction(value) ? 1 : 0);
      for (int i = 0; gain > 0 && i < value.operands().size(); i++) {
        gains.merge(value.operand(i), gain * factor(value, i, ranges), Math::max);
      }
    }
    return behind.stream()
        .filter(value -> value.is(Op.SIN) || value.is(Op.COS) || Idioms.isFraction(value))
        .filter(value -> !(gains.getOrDefault(value, 0.0) < LEAST_GAIN))
        .collect(Collectors.toSet());
  }

  /** The most by which a value multiplies one of its operands. */
  private static double factor(Value value, int operand, Function<Value, Interval> ranges) {
    if ((Idioms.isProduct(value) || value.is(Op.DOT)) && operand < 2) {
      return ranges.apply(value.operand(1 - operand)).abs().high();
    }
    return value.is(Op.DIV) && operand == 0 ? 1 / ranges.apply(value.operand(1)).abs().low() : 1;
  }
}

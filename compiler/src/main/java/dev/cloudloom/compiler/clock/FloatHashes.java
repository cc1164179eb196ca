package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the motions that carry a lattice whose cells go into a <em>float hash</em>: a sine or a
 * fraction, multiplied and made a fraction again, as in {@code fract(sin(dot(cell, k)) * 43758.5)}.
 * Such a hash turns a change in the last bit of its input into another number altogether.
 */
final class FloatHashes {
  /** These make or pass on a cell too, though no pair is kept through them. */
  private static final Set<Op> TRUNCATIONS = EnumSet.of(Op.TRUNC, Op.TO_INT, Op.TO_FLOAT);

  private FloatHashes() {}

  /** Those of the motions' uniforms that reach a float hash by way of a rounding. */
  static Set<Parameter> motionsInto(List<Value> roots, Set<Parameter> motions) {
    Set<Value> hashes = firstSteps(roots);
    if (hashes.isEmpty()) {
      return Set.of();
    }
    // A trial, in which each uniform stands for its own far part.
    NearFarArithmetic pairs = new NearFarArithmetic();
    Map<Parameter, Value> readings = new HashMap<>();
    for (Parameter motion : motions) {
      Value far = pairs.ir().uniform(motion);
      readings.put(motion, pairs.of(pairs.ir().constant(far.type(), 0), far, PairKind.MOTION));
    }
    List<Value> hashed = new ArrayList<>();
    SplitMotions.Arithmetic watched =
        (old, operands) -> {
          Value first = operands.getFirst();
          if (hashes.contains(old) && pairs.kind(first).depth() > 1) {
            hashed.add(pairs.far(first));
          } else if (old.expr() instanceof Expr.Apply(Op op, _)
              && TRUNCATIONS.contains(op)
              && pairs.kind(first).isPair()) {
            Value far = pairs.ir().apply(op, pairs.far(first));
            return pairs.of(far, far, new PairKind(2, false));
          }
          return pairs.redo(old, operands);
        };
    Set<Parameter> found =
        new ParameterFlow(SplitMotions.apply(roots, pairs, watched, readings)).of(hashed);
    found.retainAll(motions);
    return found;
  }

  /** The sines and fractions from which, within one body, a product leads to a fraction. */
  private static Set<Value> firstSteps(List<Value> roots) {
    List<Value> fractions = Walk.everything(roots).stream().filter(Idioms::isFraction).toList();
    List<Value> products =
        arithmeticBehind(fractions).stream()
            .filter(value -> Idioms.isProduct(value) || value.is(Op.DOT))
            .toList();
    return arithmeticBehind(products).stream()
        .filter(value -> value.is(Op.SIN) || value.is(Op.COS) || Idioms.isFraction(value))
        .collect(Collectors.toSet());
  }

  private static List<Value> arithmeticBehind(List<Value> values) {
    return Walk.values(values, value -> !(value.type() instanceof Type.Tuple));
  }
}

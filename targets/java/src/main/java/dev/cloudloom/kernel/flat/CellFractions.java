package dev.cloudloom.kernel.flat;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds a place within a cell: {@code x - floor(x)}, or the same on a scaled or skewed lattice. Its
 * two operands are correlated, which intervals cannot see, so its bounds would prove nothing.
 */
final class CellFractions {
  /** How many sums and products may lie between a floor and its use. */
  private static final int DEPTH = 3;

  private CellFractions() {}

  /** Whether it sums a coordinate and something made from that coordinate's floor. */
  static boolean isOne(Value value, Predicate<Value> varies) {
    if (!value.is(Op.ADD) && !value.is(Op.SUB) && !value.is(Op.FMA)) {
      return false;
    }
    List<Value> terms = value.operands();
    return terms.stream()
        .flatMap(term -> parts(term, DEPTH))
        .filter(part -> part.is(Op.FLOOR) || part.is(Op.ROUND))
        .flatMap(floor -> parts(floor.operand(0), 1))
        .anyMatch(coordinate -> terms.contains(coordinate) && varies.test(coordinate));
  }

  /** A value, and what it is a sum or a product of. */
  private static Stream<Value> parts(Value value, int depth) {
    return depth > 0 && Idioms.isSumOrScaling(value)
        ? Stream.concat(
            Stream.of(value), value.operands().stream().flatMap(part -> parts(part, depth - 1)))
        : Stream.of(value);
  }
}

package dev.cloudloom.kernel.plan;

import dev.cloudloom.compiler.analysis.Interval;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;

/** How vectors, which have no floor, round a number. Stages share a method only if they agree. */
public enum RoundingMethod {
  /** By converting to an int and back, for the floor of what is never negative. */
  CONVERTING,
  /** By adding and subtracting one constant. */
  SMALL,
  /** The same, once the number's high part has been taken out. */
  ANY;

  private static final Interval NATURAL = new Interval(0, Integer.MAX_VALUE);
  private static final Interval ONE_CONSTANT = new Interval(-0x1p22, 0x1p22);

  /** The cheapest that is exact for a floor or a round. */
  public static RoundingMethod of(Value rounded, Ranges ranges) {
    Interval known = ranges.range(rounded.operand(0));
    if (rounded.is(Op.FLOOR) && NATURAL.contains(known)) {
      return CONVERTING;
    }
    return ONE_CONSTANT.contains(known) ? SMALL : ANY;
  }
}

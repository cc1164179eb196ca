package dev.cloudloom.compiler.analysis;

import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** One statement of a {@link Schedule}. Whatever it reads was computed before it or around it. */
public sealed interface Step {
  /** Computes a value that is neither a leaf nor a loop. */
  record Compute(Value value) implements Step {}

  /**
   * Runs one side, then gives each of the selects its operand from that side.
   *
   * @param selects all choose by {@code condition}, and none reads another
   */
  record Branch(Value condition, List<Value> selects, List<Step> whenTrue, List<Step> whenFalse)
      implements Step {}

  /** Runs a loop, whose body computes what its {@code next}, {@code until} and tables need. */
  record Repeat(Value loop, List<Step> body) implements Step {}
}

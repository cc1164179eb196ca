package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.calls.Inliner;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;
import java.util.Set;

/**
 * Inlines the functions in which a parameter may multiply {@code time}. Inside a function one of
 * the two is only an argument, so {@link AddClock} could not see that their product is a motion.
 *
 * <pre>
 * before:  function drift(at, pace) = noise(at + pace * time);  drift(uv, speed)
 * after:   noise(uv + speed * time)
 * </pre>
 */
public final class InlineForRates {
  public static final Pass<List<Value>> PASS =
      Pass.required("inline-for-rates", InlineForRates::apply);

  private InlineForRates() {}

  private static List<Value> apply(List<Value> roots) {
    while (AddClock.readsTime(roots)) {
      Set<Function> hiding = IntegrateMotions.functionsHidingRates(roots);
      if (hiding.isEmpty()) {
        break;
      }
      roots = Inliner.inline(roots, hiding::contains);
    }
    return roots;
  }
}

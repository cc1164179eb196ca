package dev.cloudloom.compiler.clock;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Roots as the front end made them, and what the clock would make of them. Keys need that twice and
 * most graphs never, so it is worked out on first use.
 */
public final class MovingRoots {
  private final List<Value> roots;
  private @Nullable Exposed exposed;

  /** The roots after {@link ExposeRates}, and their {@link ClockChoices#scales}. */
  private record Exposed(List<Value> roots, Set<Parameter> scales) {}

  public MovingRoots(List<Value> roots) {
    this.roots = roots;
  }

  List<Value> roots() {
    return roots;
  }

  /** As {@link Clock#canBlend}. */
  public boolean canBlend(Parameter parameter) {
    return Clock.canBlend(parameter, roots, exposed().scales());
  }

  /** The roots with a uniform for each motion. */
  IntegrateMotions.Result integrated() {
    return IntegrateMotions.apply(exposed().roots(), exposed().scales(), AddClock.Time.REMOVED);
  }

  private Exposed exposed() {
    if (exposed == null) {
      List<Value> open = new ExposeRates().run(roots);
      List<Parameter> read = List.copyOf(Walk.uniforms(open));
      AddClock.Result clocked =
          AddClock.apply(open, read, AddClock.Time.REMOVED, ClockChoices.NONE);
      exposed = new Exposed(open, Set.copyOf(clocked.choices().scales()));
    }
    return exposed;
  }
}

package dev.cloudloom.compiler.pipeline;

import dev.cloudloom.compiler.ir.Cancellation;
import dev.cloudloom.compiler.ir.Validator;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.PassTrace.Outcome;
import dev.cloudloom.compiler.program.PassOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Passes in order, each with the reason for its place. It is immutable, and written as one chain:
 *
 * <pre>{@code
 * Pipeline.over("shader", Program::roots, Program::withRoots)
 *     .then(InlineCalls.SMALL, "first, so that most of what follows happens within one body")
 *     .then(SpecialiseFunctions.PASS, "once constants are folded, so that calls agree")
 *     .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
 *     .thenOnWhole(ADD_CLOCK, "...")
 *     .then(LEGALISE, "last, since ...")
 *     .barring(Simplify.PASS)
 *     .ensuring(IrProperty.NO_CALLS)
 *     .run(program, program.passOptions());
 * }</pre>
 *
 * <p>Order is enforced in two ways: a pass's preconditions are checked before it runs, and {@link
 * #barring} refuses a list in which a pass comes too late. What leaves a pipeline is valid IR.
 *
 * @param <S> what passes from one pass to the next: the roots, or something that holds them
 */
public final class Pipeline<S> {
  /** A pass, adapted to the state that the pipeline carries. */
  private record BoundPass<S>(Pass<?> pass, UnaryOperator<S> transform) {}

  /**
   * A place in the list.
   *
   * @param cleanUps run only if the action changed something
   * @param rounds how often both may run, while the action keeps finding work
   */
  private record Entry<S>(
      BoundPass<S> action, String reason, List<BoundPass<S>> cleanUps, int rounds) {}

  private final String name;
  private final Function<S, List<Value>> roots;
  private final BiFunction<S, List<Value>, S> withRoots;
  private final List<Entry<S>> entries = new ArrayList<>();
  private final List<String> barred = new ArrayList<>();
  private final List<IrProperty> postconditions = new ArrayList<>();

  private Pipeline(
      String name, Function<S, List<Value>> roots, BiFunction<S, List<Value>, S> withRoots) {
    this.name = name;
    this.roots = roots;
    this.withRoots = withRoots;
  }

  /** An empty pipeline over bare roots. */
  public static Pipeline<List<Value>> overRoots(String name) {
    return new Pipeline<>(name, roots -> roots, (_, roots) -> roots);
  }

  /** An empty pipeline over something that holds roots. */
  public static <S> Pipeline<S> over(
      String name, Function<S, List<Value>> roots, BiFunction<S, List<Value>, S> withRoots) {
    return new Pipeline<>(name, roots, withRoots);
  }

  /** Appends a pass over the roots, with the reason for its place in the list. */
  public Pipeline<S> then(Pass<List<Value>> pass, String reason) {
    return adding(new Entry<>(onRoots(pass), reason, List.of(), 1));
  }

  /** Appends a pass that needs more than the roots. */
  public Pipeline<S> thenOnWhole(Pass<S> pass, String reason) {
    return adding(new Entry<>(new BoundPass<>(pass, pass.transform()), reason, List.of(), 1));
  }

  /** Adds passes that run after the last one, but only if that changed something. */
  @SafeVarargs
  public final Pipeline<S> cleanUp(Pass<List<Value>>... passes) {
    List<BoundPass<S>> actions = new ArrayList<>();
    for (Pass<List<Value>> pass : passes) {
      actions.add(onRoots(pass));
    }
    Entry<S> last = entries.getLast();
    return replacingLast(new Entry<>(last.action, last.reason, actions, last.rounds));
  }

  /** Repeats the last pass and its clean-ups until it changes nothing, so many times at most. */
  public Pipeline<S> repeated(int rounds) {
    Entry<S> last = entries.getLast();
    return replacingLast(new Entry<>(last.action, last.reason, last.cleanUps, rounds));
  }

  /** Forbids a pass from here on, because it would undo or misread what has been done. */
  public Pipeline<S> barring(Pass<?> pass) {
    Pipeline<S> copy = named(name);
    copy.barred.add(pass.name());
    return copy;
  }

  /** Adds a postcondition, on which whatever follows the pipeline relies. */
  public Pipeline<S> ensuring(IrProperty property) {
    Pipeline<S> copy = named(name);
    copy.postconditions.add(property);
    return copy;
  }

  /** The same list under another name, by which a trace tells two uses of it apart. */
  public Pipeline<S> named(String name) {
    Pipeline<S> copy = new Pipeline<>(name, roots, withRoots);
    copy.entries.addAll(entries);
    copy.barred.addAll(barred);
    copy.postconditions.addAll(postconditions);
    return copy;
  }

  /** Every pass in the list, clean-ups included, in order. */
  public List<Pass<?>> passes() {
    List<Pass<?>> passes = new ArrayList<>();
    for (Entry<S> entry : entries) {
      passes.add(entry.action.pass);
      entry.cleanUps.forEach(cleanUp -> passes.add(cleanUp.pass));
    }
    return passes;
  }

  /**
   * Runs the passes that the options leave on.
   *
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public S run(S input, PassOptions options) {
    S state = input;
    for (Entry<S> entry : entries) {
      for (int round = 0; round < entry.rounds; round++) {
        List<Value> before = roots.apply(state);
        state = run(entry.action, entry.reason, state, options);
        if (roots.apply(state).equals(before)) {
          break;
        }
        for (BoundPass<S> cleanUp : entry.cleanUps) {
          state = run(cleanUp, "cleans up after " + entry.action.pass.name(), state, options);
        }
      }
    }
    List<Value> result = roots.apply(state);
    Validator.check(result);
    postconditions.forEach(property -> property.require(result, "the result of " + name));
    return state;
  }

  private S run(BoundPass<S> action, String reason, S state, PassOptions options) {
    Cancellation.check();
    Pass<?> pass = action.pass;
    List<Value> before = roots.apply(state);
    S given = state;
    boolean runs = pass.required() || options.allows(pass.name());
    long start = System.nanoTime();
    if (runs) {
      pass.preconditions().forEach(property -> property.require(before, pass.name()));
      S input = state;
      state = PassTrace.asOneEvent(() -> action.transform.apply(input));
    }
    if (PassTrace.isRecording()) {
      Duration time = Duration.ofNanos(System.nanoTime() - start);
      List<Value> after = roots.apply(state);
      Validator.check(after);
      Outcome outcome =
          !runs ? Outcome.SKIPPED : state.equals(given) ? Outcome.UNCHANGED : Outcome.CHANGED;
      PassTrace.add(new PassTrace.Event(name, pass, reason, outcome, time, before, after));
    }
    return state;
  }

  private BoundPass<S> onRoots(Pass<List<Value>> pass) {
    return new BoundPass<>(
        pass,
        state -> {
          List<Value> before = roots.apply(state);
          List<Value> after = pass.apply(before);
          return after.equals(before) ? state : withRoots.apply(state, after);
        });
  }

  private Pipeline<S> adding(Entry<S> entry) {
    requireAllowed(entry.action);
    Pipeline<S> copy = named(name);
    copy.entries.add(entry);
    return copy;
  }

  private Pipeline<S> replacingLast(Entry<S> entry) {
    entry.cleanUps.forEach(this::requireAllowed);
    Pipeline<S> copy = named(name);
    copy.entries.set(entries.size() - 1, entry);
    return copy;
  }

  private void requireAllowed(BoundPass<S> action) {
    if (barred.contains(action.pass.name())) {
      throw new IllegalStateException(action.pass.name() + " comes too late in " + name);
    }
  }
}

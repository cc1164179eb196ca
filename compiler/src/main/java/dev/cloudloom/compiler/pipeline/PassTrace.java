package dev.cloudloom.compiler.pipeline;

import dev.cloudloom.compiler.ir.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Records what each pass does while some work runs, for {@code cloudloom explain}. */
public final class PassTrace {
  private static final ScopedValue<List<Event>> EVENTS = ScopedValue.newInstance();

  /** What became of one entry of a pipeline. */
  public enum Outcome {
    CHANGED,
    UNCHANGED,
    /** The user turned it off. */
    SKIPPED
  }

  /**
   * One run of one pass.
   *
   * @param reason why the pass stands where it does
   */
  public record Event(
      String pipeline,
      Pass<?> pass,
      String reason,
      Outcome outcome,
      Duration time,
      List<Value> before,
      List<Value> after) {}

  private PassTrace() {}

  /** The passes that some work runs on this thread, in order. IR is validated after each. */
  public static List<Event> of(Runnable work) {
    List<Event> events = new ArrayList<>();
    ScopedValue.where(EVENTS, events).run(work);
    return List.copyOf(events);
  }

  static boolean isRecording() {
    return EVENTS.isBound();
  }

  /** Runs a pass. If it compiles some small program of its own, that is part of its one event. */
  static <T> T asOneEvent(Supplier<T> pass) {
    return isRecording()
        ? ScopedValue.where(EVENTS, new ArrayList<>()).call(pass::get)
        : pass.get();
  }

  static void add(Event event) {
    EVENTS.get().add(event);
  }
}

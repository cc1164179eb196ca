package dev.cloudloom.importer.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code repeat}, which fills up while its body is translated. */
public final class RepeatLoop {
  private final @Nullable RepeatLoop outer;
  private final List<Carried> carried = new ArrayList<>();
  private @Nullable Term counter;
  private int limit;

  /**
   * A carried value.
   *
   * @param current what the body reads
   */
  public record Carried(Term current, Term start, Term next) {}

  RepeatLoop(@Nullable RepeatLoop outer) {
    this.outer = outer;
  }

  public @Nullable RepeatLoop outer() {
    return outer;
  }

  public List<Carried> carried() {
    return carried;
  }

  public Term counter() {
    return requireNonNull(counter);
  }

  /** Its {@code limit}, or 0 if it needs none. */
  public int limit() {
    return limit;
  }

  /** Sets what the loop's first line says. */
  public void count(Term counter, int limit) {
    this.counter = counter;
    this.limit = limit;
  }
}

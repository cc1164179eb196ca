package dev.cloudloom.editor.preview;

import dev.cloudloom.editor.document.Lane;
import dev.cloudloom.grammar.InputException;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps pictures of the latest shot coming: coarse while it changes, finer when it is left alone,
 * and none once there is nothing to add. It belongs to the owner's thread, which never waits.
 */
public final class Previewer implements AutoCloseable {
  private static final double CHANGING_NANOS = 40e6;

  /** For a frame of an animation that is left alone: clouds are slow, so sharpness comes first. */
  private static final double PLAYING_NANOS = 220e6;

  /** Refining stops short of a pass that would take longer. */
  private static final double LONGEST_NANOS = 20e9;

  private static final int SETTLE_MILLIS = 200;
  private static final int FRAME_MILLIS = 16;
  private static final int MOST_RETIRED = 2;

  private final Executor owner;
  private final Supplier<Device> device;
  private final Runnable listener;
  private final AtomicInteger latest = new AtomicInteger();
  private final AtomicInteger compiles = new AtomicInteger();
  private final AtomicInteger retired = new AtomicInteger();
  private Lane lane;
  private Easel easel;
  private @Nullable Shot shot;
  private Clock clock = Clock.at(0, false);
  private long changedAt;
  private @Nullable Subject dared;
  private @Nullable Drawn drawn;
  private @Nullable Problem problem;

  /**
   * Why the picture is an old one.
   *
   * @param heavy whether {@link #dare} would draw it
   */
  public record Problem(String message, boolean heavy) {}

  /**
   * @param device asked on the drawing thread
   * @param listener told of each new picture or problem
   */
  public Previewer(Executor owner, Supplier<Device> device, Runnable listener) {
    this.owner = owner;
    this.device = device;
    this.listener = listener;
    lane = new Lane("preview", owner);
    easel = new Easel(device, compiles::incrementAndGet);
  }

  /** The last good pictures. */
  public @Nullable Drawn drawn() {
    return drawn;
  }

  public @Nullable Problem problem() {
    return problem;
  }

  /** How many shaders and kernels have been compiled. */
  public int compiles() {
    return compiles.get();
  }

  public boolean isBusy() {
    return lane.isBusy();
  }

  /** Draws a shot, or for null, nothing until the next. */
  public void show(@Nullable Shot next, Clock time) {
    if (Objects.equals(next, shot) && time.equals(clock)) {
      return;
    }
    if (next != null
        && shot != null
        && !next.subject().hasCodeOf(shot.subject())
        && lane.isBusy()
        && retired.get() < MOST_RETIRED) {
      // A driver cannot be interrupted, and may be stuck in what this very edit takes back.
      close();
      lane = new Lane("preview", owner);
      easel = new Easel(device, compiles::incrementAndGet);
    }
    shot = next;
    clock = time;
    changedAt = System.nanoTime();
    request(0, CHANGING_NANOS, Integer.MAX_VALUE);
  }

  /** Draws the present graph however heavy it is. */
  public void dare() {
    dared = shot == null ? null : shot.subject();
    request(0, CHANGING_NANOS, Integer.MAX_VALUE);
  }

  private void request(int delayMillis, double nanos, int coarsest) {
    int ticket = latest.incrementAndGet();
    Shot wanted = shot;
    Clock time = clock;
    Easel own = easel;
    boolean daring = wanted != null && dared != null && dared.hasCodeOf(wanted.subject());
    boolean quick = nanos == CHANGING_NANOS;
    lane.run(
        delayMillis,
        () -> {
          if (wanted == null) {
            return () -> {};
          }
          long patience = System.nanoTime() + (quick ? (long) PLAYING_NANOS : 0);
          var effort =
              new Easel.Effort(
                  nanos,
                  coarsest,
                  daring,
                  () -> latest.get() != ticket && System.nanoTime() - patience > 0);
          try {
            Drawn result = own.draw(wanted, time.now(), effort);
            return () -> landed(ticket, result);
          } catch (InputException | Easel.TooHeavy e) {
            return () -> {
              problem = new Problem(String.valueOf(e.getMessage()), e instanceof Easel.TooHeavy);
              listener.run();
            };
          }
        });
  }

  private void landed(int ticket, @Nullable Drawn result) {
    if (result == null) {
      return;
    }
    drawn = result;
    problem = null;
    if (ticket == latest.get()) {
      follow(result.pass());
    }
    listener.run();
  }

  private void follow(Drawn.Pass pass) {
    int unsettled = (int) Math.max(0, SETTLE_MILLIS - (System.nanoTime() - changedAt) / 1_000_000);
    int coarseness = pass.coarseness();
    if (clock.running() && pass.animated()) {
      // The rest leaves the window and the compiler a share of the cores.
      int took = (int) (pass.nanos() / 1_000_000);
      request(
          Math.max(FRAME_MILLIS - took, took / 2),
          unsettled > 0 ? CHANGING_NANOS : PLAYING_NANOS,
          Integer.MAX_VALUE);
    } else if (coarseness > 1
        && pass.nanos() * Math.pow(coarseness / (coarseness - 1.0), 2) < LONGEST_NANOS) {
      request(
          unsettled,
          Math.clamp(8.0 * pass.nanos(), 2 * PLAYING_NANOS, LONGEST_NANOS),
          coarseness - 1);
    }
  }

  @Override
  public void close() {
    latest.incrementAndGet();
    retired.incrementAndGet();
    Easel own = easel;
    lane.close(
        () -> {
          own.close();
          retired.decrementAndGet();
        });
  }
}

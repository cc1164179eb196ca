package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.lanes.LaneRenderer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the preview is drawn, how finely, and on which device.
 *
 * <p>The picture is coarse while it changes, is refined once it is left alone, and is not drawn
 * again when finished. New code is interpreted until its shader is ready, which can take a driver
 * seconds. All calls are on the owner's thread, which never waits.
 */
public final class PreviewScheduler implements AutoCloseable {
  private static final double CHANGING_NANOS = 30e6;

  /** For a frame of an animation that is left alone: clouds are slow, so sharpness comes first. */
  private static final double PLAYING_NANOS = 220e6;

  /** Refining stops short of a pass that would take longer. */
  private static final double LONGEST_NANOS = 20e9;

  private static final int SETTLE_MILLIS = 200;

  private final Runnable listener;
  private final AtomicInteger latest = new AtomicInteger();
  private final AtomicInteger compiles = new AtomicInteger();
  private final Worker interpreted;
  private final Worker compiled;

  /** What the compiled worker was last asked to prepare, and how far it has come. */
  private @Nullable PreviewSubject prepared;

  private Readiness readiness = Readiness.PREPARING;
  private volatile @Nullable PreviewRequest request;
  private PlaybackClock clock = PlaybackClock.at(0, false);
  private long changedAt;
  private final FramePacer pacer = new FramePacer();
  private @Nullable PreviewSubject forcedSubject;
  private @Nullable PreviewResult drawn;
  private int drawnTicket;
  private @Nullable Failure problem;

  private enum Readiness {
    PREPARING,
    READY,
    REFUSED
  }

  /** A renderer and the one thread that uses it. */
  private record Worker(BackgroundWorker thread, ProgressiveRenderer renderer) {}

  /**
   * Why the picture is an old one.
   *
   * @param heavy whether {@link #drawAnyway} would draw it
   */
  public record Failure(String message, boolean heavy) {}

  /**
   * @param device what to compile for; it is asked on another thread
   * @param listener told of each new picture or problem
   */
  public PreviewScheduler(Executor owner, Supplier<PreviewDevice> device, Runnable listener) {
    this.listener = listener;
    interpreted =
        new Worker(
            new BackgroundWorker("interpret", owner),
            new ProgressiveRenderer(() -> PreviewDevice.INTERPRETER, () -> {}));
    compiled =
        new Worker(
            new BackgroundWorker("preview", owner),
            new ProgressiveRenderer(device, compiles::incrementAndGet));
  }

  /** The last good pictures. */
  public @Nullable PreviewResult drawn() {
    return drawn;
  }

  public @Nullable Failure problem() {
    return problem;
  }

  /** How many shaders and kernels have been compiled. */
  public int compiles() {
    return compiles.get();
  }

  public boolean isBusy() {
    return interpreted.thread.isBusy() || compiled.thread.isBusy();
  }

  /**
   * Whether lesser pictures should leave it the processor. A preview that plays is never done, so
   * it comes first only until it has its shader.
   */
  boolean comesFirst() {
    return isBusy()
        && (!clock.running()
            || drawn == null
            || drawn.pass().device() == PreviewDevice.INTERPRETER);
  }

  /** Starts drawing a request, or for null, stops drawing. */
  public void show(@Nullable PreviewRequest next, PlaybackClock time) {
    if (!Objects.equals(next, request) || !time.equals(clock)) {
      if (next != null && !sameCode(request, next.subject())) {
        abandonOldCode(next);
      }
      request = next;
      clock = time;
      changedAt = System.nanoTime();
      request(0, CHANGING_NANOS, Integer.MAX_VALUE);
    }
  }

  /** Interrupts any bake or compile for code that is no longer wanted. */
  private void abandonOldCode(PreviewRequest next) {
    interpreted.thread.interrupt();
    if (!sameCode(next, prepared)) {
      compiled.thread.interrupt();
      prepared = null;
    }
  }

  /** Pauses an animation for a moment, so that the compiler has the cores after an edit. */
  public void yieldToCompiler() {
    if (clock.running() && drawn != null && drawn.pass().animated() && unsettledMillis() == 0) {
      request(SETTLE_MILLIS, PLAYING_NANOS, Integer.MAX_VALUE);
    }
  }

  /** Slows a heavy animation for a moment, so that a drag on the canvas stays smooth. */
  public void slowDown() {
    pacer.slowDown();
  }

  FramePacer pacer() {
    return pacer;
  }

  /** Draws the present graph however heavy it is. */
  public void drawAnyway() {
    PreviewRequest wanted = request;
    forcedSubject = wanted == null ? null : wanted.subject();
    request(0, CHANGING_NANOS, Integer.MAX_VALUE);
  }

  private static boolean sameCode(
      @Nullable PreviewRequest request, @Nullable PreviewSubject subject) {
    return request != null && subject != null && subject.hasCodeOf(request.subject());
  }

  private void request(int delayMillis, double nanos, int coarsest) {
    int ticket = latest.incrementAndGet();
    PreviewRequest wanted = request;
    if (wanted == null) {
      return;
    }
    PlaybackClock time = clock;
    boolean forced = sameCode(wanted, forcedSubject);
    Worker worker =
        readiness == Readiness.READY && sameCode(wanted, prepared) ? compiled : interpreted;
    worker.thread.run(
        delayMillis,
        () -> {
          if (latest.get() != ticket) {
            return () -> {};
          }
          // A quick pass is finished even if values have changed since,
          // or a long drag would show nothing.
          long patience = System.nanoTime() + (nanos == CHANGING_NANOS ? (long) PLAYING_NANOS : 0);
          BooleanSupplier stale =
              () ->
                  latest.get() != ticket
                      && (System.nanoTime() - patience > 0 || !sameCode(request, wanted.subject()));
          try {
            PreviewResult result =
                worker.renderer.draw(
                    wanted,
                    time.now(),
                    new ProgressiveRenderer.Budget(nanos, coarsest, forced, stale));
            return () -> onDrawn(ticket, result);
          } catch (InputException | LaneRenderer.TooMuchWork e) {
            return () -> refused(ticket, wanted, worker, e);
          }
        });
  }

  private void refused(int ticket, PreviewRequest wanted, Worker worker, RuntimeException why) {
    if (ticket != latest.get()) {
      return;
    } else if ((why instanceof InputException || sameCode(wanted, forcedSubject))
        && worker.equals(interpreted)
        && (readiness != Readiness.REFUSED || !sameCode(request, prepared))) {
      prepare(wanted);
      return;
    }
    problem =
        new Failure(String.valueOf(why.getMessage()), why instanceof LaneRenderer.TooMuchWork);
    listener.run();
  }

  /** Starts compiling a request's shader or kernel, unless that is already under way. */
  private void prepare(PreviewRequest wanted) {
    if (sameCode(wanted, prepared)) {
      return;
    }
    prepared = wanted.subject();
    readiness = Readiness.PREPARING;
    PlaybackClock time = clock;
    compiled.thread.run(
        0,
        () -> {
          Readiness outcome = warmUp(wanted, time);
          return () -> {
            if (sameCode(wanted, prepared)) {
              readiness = outcome;
              boolean shown =
                  drawn != null
                      && drawn.request().equals(request)
                      && !(clock.running() && drawn.pass().animated());
              request(
                  0,
                  unsettledMillis() > 0 ? CHANGING_NANOS : PLAYING_NANOS,
                  shown ? requireNonNull(drawn).pass().coarseness() : Integer.MAX_VALUE);
            }
          };
        });
  }

  /**
   * Compiles by drawing a few pixels, since some drivers compile only then. The interpreter has
   * already found that the graph is light enough.
   */
  private Readiness warmUp(PreviewRequest wanted, PlaybackClock time) {
    try {
      compiled.renderer.draw(
          wanted,
          time.now(),
          new ProgressiveRenderer.Budget(CHANGING_NANOS, Integer.MAX_VALUE, true, () -> true));
      return Readiness.READY;
    } catch (InputException e) {
      return Readiness.REFUSED;
    }
  }

  private void onDrawn(int ticket, @Nullable PreviewResult result) {
    if (result == null || ticket < drawnTicket) {
      return;
    }
    drawn = result;
    drawnTicket = ticket;
    problem = null;
    if (ticket == latest.get()) {
      follow(result.pass());
    }
    listener.run();
    // Only now, so that the first picture of new code has the cores to itself.
    if (sameCode(request, result.request().subject())) {
      prepare(result.request());
    }
  }

  private int unsettledMillis() {
    return (int) Math.max(0, SETTLE_MILLIS - (System.nanoTime() - changedAt) / 1_000_000);
  }

  private void follow(PreviewResult.Rendering pass) {
    int coarseness = pass.coarseness();

    boolean interpreting = pass.device() == PreviewDevice.INTERPRETER;
    if (clock.running() && pass.animated()) {
      request(
          pacer.pauseAfter(pass.nanos(), interpreting),
          unsettledMillis() > 0 ? CHANGING_NANOS : interpreting ? PLAYING_NANOS / 2 : PLAYING_NANOS,
          Integer.MAX_VALUE);
    } else if (coarseness > 1
        && pass.nanos() * Math.pow(coarseness / (coarseness - 1.0), 2) < LONGEST_NANOS) {
      request(
          unsettledMillis(),
          Math.clamp(8.0 * pass.nanos(), PLAYING_NANOS, LONGEST_NANOS),
          coarseness - 1);
    }
  }

  @Override
  public void close() {
    request = null;
    latest.incrementAndGet();
    List.of(interpreted, compiled).forEach(worker -> worker.thread.close(worker.renderer::close));
  }
}

package dev.cloudloom.editor.document;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A background thread for work of which only the latest matters. A request replaces one that has
 * not started, and its result is applied on the owner's thread, which makes all the calls here.
 */
public final class BackgroundWorker implements AutoCloseable {
  /**
   * How long replaced work may run before it is interrupted. If quick work were interrupted too, a
   * drag that recompiles would show no picture until it stopped.
   */
  private static final long GRACE_MILLIS = 200;

  private final ScheduledExecutorService thread;
  private final Executor owner;
  private @Nullable Future<?> latest;
  private volatile @Nullable Running running;
  private long requested;
  private long finished;

  public BackgroundWorker(String name, Executor owner) {
    this.owner = owner;
    thread =
        Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("cloudloom-" + name).daemon().factory());
  }

  /**
   * Asks for some work. Work that has already started goes on to its end.
   *
   * @param work gives what the owner is to run afterwards; a failure is thrown there too
   */
  public void run(int delayMillis, Supplier<Runnable> work) {
    if (thread.isShutdown()) {
      return;
    }
    dropWaiting();
    long ticket = ++requested;
    latest = thread.schedule(() -> execute(ticket, work), delayMillis, TimeUnit.MILLISECONDS);
  }

  /** The same, but work that has started is now useless, and is interrupted. */
  public void replace(int delayMillis, Supplier<Runnable> work) {
    interrupt();
    run(delayMillis, work);
  }

  /** Interrupts the work that is running, unless it ends soon. Its result is then dropped. */
  public void interrupt() {
    Running stale = running;
    if (stale != null) {
      long age = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - stale.since);
      CompletableFuture.delayedExecutor(GRACE_MILLIS - age, TimeUnit.MILLISECONDS)
          .execute(() -> stale.task.cancel(true));
    }
  }

  /**
   * For another worker's thread: waits until the work that is running here has ended, however it
   * ends, or that thread is interrupted.
   */
  void awaitRunning() {
    Running now = running;
    try {
      if (now != null) {
        now.task.get();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | CancellationException _) {
      // The owner hears of a failure.
    }
  }

  private record Running(FutureTask<Runnable> task, long since) {}

  private void execute(long ticket, Supplier<Runnable> work) {
    var task = new FutureTask<>(work::get);
    running = new Running(task, System.nanoTime());
    task.run();
    running = null;
    owner.execute(
        () -> {
          finished = ticket;
          if (!thread.isShutdown()) {
            apply(task);
          }
        });
  }

  private static void apply(Future<Runnable> task) {
    if (task.state() == Future.State.SUCCESS) {
      task.resultNow().run();
    } else if (task.state() == Future.State.FAILED) {
      Throwable failure = task.exceptionNow();
      throw failure instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(failure);
    }
  }

  private void dropWaiting() {
    if (latest != null) {
      latest.cancel(false);
    }
  }

  public boolean isBusy() {
    return finished != requested;
  }

  /** Drops what has not started, and interrupts what has. */
  @Override
  public void close() {
    close(() -> {});
  }

  /** The same, and then frees on this worker's thread what only that thread may touch. */
  public void close(Runnable last) {
    if (!thread.isShutdown()) {
      dropWaiting();
      interrupt();
      thread.execute(last);
      thread.shutdown();
    }
  }
}

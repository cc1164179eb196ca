package dev.cloudloom.editor.document;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A background thread for work of which only the latest matters. A request replaces one that has
 * not started, and its result is applied on the owner's thread.
 */
public final class BackgroundWorker implements AutoCloseable {
  private final ScheduledExecutorService thread;
  private final Executor owner;
  private @Nullable Future<?> waiting;
  private long requested;
  private long finished;

  public BackgroundWorker(String name, Executor owner) {
    this.owner = owner;
    thread =
        Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("cloudloom-" + name).daemon().factory());
  }

  /**
   * Asks for some work, from the owner's thread.
   *
   * @param work gives what the owner is to run afterwards; a failure is thrown there too
   */
  public void run(int delayMillis, Supplier<Runnable> work) {
    if (thread.isShutdown()) {
      return;
    } else if (waiting != null) {
      waiting.cancel(false);
    }
    long ticket = ++requested;
    waiting =
        thread.schedule(
            () -> {
              Runnable result = attempt(work);
              owner.execute(
                  () -> {
                    finished = ticket;
                    if (!thread.isShutdown()) {
                      result.run();
                    }
                  });
            },
            delayMillis,
            TimeUnit.MILLISECONDS);
  }

  private static Runnable attempt(Supplier<Runnable> work) {
    try {
      return work.get();
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      return () -> {
        throw e;
      };
    }
  }

  public boolean isBusy() {
    return finished != requested;
  }

  /** Drops what has not started. What has is left to end, and its result is dropped. */
  @Override
  public void close() {
    close(() -> {});
  }

  /** The same, and then frees on this lane's thread what only that thread may touch. */
  public void close(Runnable last) {
    if (!thread.isShutdown()) {
      if (waiting != null) {
        waiting.cancel(false);
      }
      thread.execute(last);
      thread.shutdown();
    }
  }
}

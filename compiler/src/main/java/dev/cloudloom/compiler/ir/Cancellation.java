package dev.cloudloom.compiler.ir;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** A compile or a bake is cancelled by interrupting the thread that asked for it. */
public final class Cancellation {
  private Cancellation() {}

  /** Long work calls this often. It leaves the thread's interrupt set. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  /**
   * The result of work on another thread, or what that threw.
   *
   * @throws CancellationException if the caller is interrupted, which interrupts the work too
   */
  public static <T> T await(Future<T> work) {
    try {
      return work.get();
    } catch (InterruptedException e) {
      work.cancel(true);
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}

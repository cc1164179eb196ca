package dev.cloudloom.compiler.ir;

import java.util.concurrent.CancellationException;

/** A compile or a bake is cancelled by interrupting the thread that asked for it. */
public final class Cancellation {
  private Cancellation() {}

  /** Long work calls this often. It leaves the thread's interrupt set. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }
}

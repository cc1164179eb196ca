package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.ir.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads for the interpreters, which recurse along operands and so need deep stacks. */
public final class InterpreterThreads {
  /** A stack costs memory only as far as it is used. */
  private static final long STACK_BYTES = 1L << 29;

  private InterpreterThreads() {}

  /**
   * Runs the same work on several threads, and throws what any of them throws. No thread is still
   * working when this returns.
   *
   * @throws CancellationException if the caller is interrupted, which interrupts the workers too
   */
  public static void run(int threads, Runnable work) {
    try (ExecutorService pool =
        Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().daemon().stackSize(STACK_BYTES).factory())) {
      List<Future<?>> tasks = new ArrayList<>();
      try {
        while (tasks.size() < threads) {
          tasks.add(pool.submit(work));
        }
        tasks.forEach(Cancellation::await);
      } finally {
        pool.shutdownNow();
      }
    }
  }
}

package dev.cloudloom.compiler.pipeline;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.emit.Provenance;
import dev.cloudloom.compiler.ir.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Compiles independent programs, such as a sky's shaders, on several processors. They may share the
 * IR that they read, but no builder. Results and errors are those of doing the work in order.
 *
 * <p>Whoever wants a result does the work itself if no other thread has begun it, so these calls
 * can nest. Under a {@link PassTrace} or a {@link Provenance}, all work stays on the thread that is
 * watched.
 */
public final class Parallel {
  /** Each thread should have room for a large program, so a small heap gets no helper. */
  private static final long BYTES_A_THREAD = 384L << 20;

  private static final Executor HELPERS = helpers();

  private Parallel() {}

  private static Executor helpers() {
    Runtime machine = Runtime.getRuntime();
    int spare = Math.max(1, machine.availableProcessors() - 1);
    int threads = Math.clamp(machine.maxMemory() / BYTES_A_THREAD - 1, 0, spare);
    if (threads == 0) {
      return _ -> {};
    }
    var pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Compiler.DEEP_THREADS);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Begins some work. What is returned waits for its result, or throws its error. */
  public static <T> Supplier<T> start(Supplier<T> work) {
    FutureTask<T> task = submit(work);
    return () -> {
      task.run();
      return Cancellation.await(task);
    };
  }

  /** The result for each item, or else the error of the first item that has one. */
  public static <A, B> List<B> map(List<A> items, Function<A, B> work) {
    if (items.size() == 1) {
      return List.of(work.apply(items.getFirst()));
    }
    List<FutureTask<B>> tasks = new ArrayList<>();
    try {
      items.forEach(item -> tasks.add(submit(() -> work.apply(item))));
      for (FutureTask<B> task : tasks) {
        task.run();
        if (task.state() == Future.State.FAILED) {
          break;
        }
      }
      return tasks.stream().map(Cancellation::await).toList();
    } finally {
      tasks.forEach(task -> task.cancel(true));
    }
  }

  /** The same for a caller that wants every error. Each outcome gives a result or throws. */
  public static <A, B> List<Supplier<B>> outcomes(List<A> items, Function<A, B> work) {
    return map(items, item -> outcome(() -> work.apply(item)));
  }

  private static <T> Supplier<T> outcome(Supplier<T> work) {
    Cancellation.check();
    var task = new FutureTask<>(work::get);
    task.run();
    return () -> Cancellation.await(task);
  }

  private static <T> FutureTask<T> submit(Supplier<T> work) {
    var task = new FutureTask<>(work::get);
    if (PassTrace.isRecording() || Provenance.isWatched()) {
      task.run();
    } else {
      HELPERS.execute(task);
    }
    return task;
  }
}

package dev.cloudloom.editor.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Stands in for the UI thread: what is sent to it runs on the test's thread, when the test waits.
 */
public final class FakeUiThread implements Executor {
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();

  @Override
  public void execute(Runnable work) {
    queue.add(work);
  }

  /** Runs what arrives until something holds. The limit only keeps a failure from hanging. */
  public void await(BooleanSupplier done) throws InterruptedException {
    long limit = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    while (!done.getAsBoolean()) {
      assertThat(limit - System.nanoTime()).as("time left to wait").isPositive();
      Runnable work = queue.poll(20, TimeUnit.MILLISECONDS);
      if (work != null) {
        work.run();
      }
    }
  }

  public void settle(Document document) throws InterruptedException {
    await(() -> !document.isBusy());
  }
}

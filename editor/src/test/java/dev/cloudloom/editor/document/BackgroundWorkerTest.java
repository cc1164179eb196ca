package dev.cloudloom.editor.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.ir.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class BackgroundWorkerTest {
  private final FakeUiThread owner = new FakeUiThread();
  private final CountDownLatch started = new CountDownLatch(1);
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final List<String> applied = new ArrayList<>();

  /** Work that, like a compile or a bake, ends only by being cancelled. */
  private Runnable endless() {
    started.countDown();
    try {
      while (true) {
        Cancellation.check();
        LockSupport.parkNanos(1_000_000);
      }
    } finally {
      stopped.countDown();
    }
  }

  @Test
  void replacedWorkIsInterruptedAndTheNextIsNot() throws InterruptedException {
    try (var worker = new BackgroundWorker("test", owner)) {
      worker.run(0, this::endless);
      started.await();
      worker.replace(
          0,
          () -> {
            Cancellation.check();
            return () -> applied.add("next");
          });
      owner.await(() -> !worker.isBusy());
      assertThat(applied).containsExactly("next");
    }
  }

  @Test
  void closingInterrupts() throws InterruptedException {
    try (var worker = new BackgroundWorker("test", owner)) {
      worker.run(0, this::endless);
      started.await();
    }
    assertThat(stopped.await(3, TimeUnit.MINUTES)).isTrue();
  }
}

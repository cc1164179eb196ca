package dev.cloudloom.compiler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.grammar.InputException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelTest {
  private static final List<Integer> MANY = IntStream.range(0, 200).boxed().toList();

  @Test
  void workThatNestsComesBackInOrder() {
    assertThat(Parallel.map(MANY, i -> Parallel.map(List.of(0, i), j -> j).getLast()))
        .isEqualTo(MANY);
  }

  @Test
  void theFirstItemsErrorIsThrownThoughALaterOneFailsSooner() {
    var second = new CompletableFuture<String>();
    assertThatThrownBy(
            () ->
                Parallel.map(
                    List.of("first", "second"),
                    name -> {
                      var _ = name.equals("first") ? second.join() : second.complete(name);
                      throw new InputException(name);
                    }))
        .hasMessage("first");
  }

  @Test
  void anInterruptedCallerStopsWaiting() {
    var begun = new CompletableFuture<Boolean>();
    var end = new CompletableFuture<Boolean>();
    Supplier<Boolean> result = Parallel.start(() -> begun.complete(true) && end.join());
    begun.join();
    Thread.currentThread().interrupt();
    assertThatThrownBy(result::get).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    end.complete(true);
  }

  @Test
  void tracedWorkStaysOnItsThread() {
    Thread traced = Thread.currentThread();
    PassTrace.of(
        () -> assertThat(Parallel.map(MANY, _ -> Thread.currentThread())).containsOnly(traced));
  }
}

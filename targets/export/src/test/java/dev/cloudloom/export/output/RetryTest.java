package dev.cloudloom.export.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Simulates Windows, with the exceptions that the JDK throws there for a file that is held. */
class RetryTest {
  private final Deque<IOException> failures = new ArrayDeque<>();

  private void rename() throws IOException {
    if (!failures.isEmpty()) {
      throw failures.remove();
    }
  }

  @Test
  void aHeldFileIsTriedAgain() throws IOException {
    failures.addAll(
        List.of(
            new AccessDeniedException("a"),
            new FileSystemException("a", "b", "it is being used by another process"),
            new AccessDeniedException("a")));
    Retry.whileHeld(this::rename);
    assertThat(failures).isEmpty();
  }

  @Test
  void anyOtherFailureIsFinal() {
    failures.add(new NoSuchFileException("a"));
    assertThatThrownBy(() -> Retry.whileHeld(this::rename)).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void anInterruptEndsTheWait() {
    failures.add(new AccessDeniedException("a"));
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Retry.whileHeld(this::rename))
        .isInstanceOf(AccessDeniedException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}

package dev.cloudloom.export.watch;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reports the files that change directly in one folder, once their writes have paused. */
public final class FolderWatch implements AutoCloseable {
  /** Long enough for another program to finish writing. */
  private static final int QUIET_MILLIS = 150;

  private static final Executor NEW_THREAD =
      task -> Thread.ofPlatform().name("cloudloom-watch").daemon().start(task);

  private final Path folder;
  private final Executor owner;
  private final Consumer<String> listener;
  private final CompletableFuture<DirectoryWatcher> watcher;

  /** The latest change of each name that has yet to be reported. */
  private final Map<String, Object> unsettled = new ConcurrentHashMap<>();

  private volatile boolean closed;

  /** Starts in the background. The listener gets file names, by way of {@code owner}. */
  public FolderWatch(Path folder, Executor owner, Consumer<String> listener) {
    this.folder = folder;
    this.owner = owner;
    this.listener = listener;
    watcher = CompletableFuture.supplyAsync(this::start, NEW_THREAD);
  }

  /**
   * Returns once no change can be missed.
   *
   * @throws InputException if the folder cannot be watched
   */
  void awaitStart() {
    try {
      watcher.join();
    } catch (CompletionException e) {
      String cause = e.getCause() instanceof IOException io ? InputFiles.cause(io) : e.getMessage();
      throw new InputException(folder + ": cannot be watched: " + cause);
    }
  }

  private DirectoryWatcher start() {
    try {
      DirectoryWatcher built =
          DirectoryWatcher.builder()
              .path(folder)
              .fileHashing(false)
              // Subfolders are not watched, since a graph may lie at the top of a huge tree.
              .fileTreeVisitor(
                  (start, onFolder, _) -> {
                    if (start.equals(folder)) {
                      onFolder.call(start);
                    }
                  })
              .listener(this::heard)
              .build();
      // The folder is registered before this returns, and a failure to do so is in the future.
      var _ = built.watchAsync(NEW_THREAD).getNow(null);
      return built;
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }

  /** An event without a path says that some were lost, so that any file may have changed. */
  private void heard(DirectoryChangeEvent event) {
    if (event.path() != null) {
      changed(String.valueOf(event.path().getFileName()));
    } else {
      Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of).forEach(this::changed);
    }
  }

  /** Each name is debounced separately, so that a busy log file delays no other. */
  private void changed(String name) {
    Object change = new Object();
    unsettled.put(name, change);
    CompletableFuture.delayedExecutor(QUIET_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              if (unsettled.remove(name, change)) {
                owner.execute(() -> report(name));
              }
            });
  }

  private void report(String name) {
    if (!closed) {
      listener.accept(name);
    }
  }

  @Override
  public void close() {
    closed = true;
    var _ =
        watcher.thenAccept(
            started -> {
              try {
                started.close();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }
}

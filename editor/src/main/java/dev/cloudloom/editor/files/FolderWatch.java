package dev.cloudloom.editor.files;

import dev.cloudloom.editor.document.Lane;
import io.methvin.watcher.DirectoryWatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Reports the files that change directly in one folder, once they have been quiet for a moment. */
final class FolderWatch implements AutoCloseable {
  /** Long enough for another program to finish writing. */
  private static final int QUIET_MILLIS = 150;

  private final Lane quiet;
  private final Set<String> names = new HashSet<>();
  private final CompletableFuture<DirectoryWatcher> watcher = new CompletableFuture<>();

  FolderWatch(Path folder, Executor owner, Consumer<Set<String>> listener) {
    quiet = new Lane("watch", owner);
    Consumer<String> note =
        name -> {
          names.add(name);
          quiet.run(
              QUIET_MILLIS,
              () ->
                  () -> {
                    Set<String> changed = Set.copyOf(names);
                    names.clear();
                    listener.accept(changed);
                  });
        };
    Thread.ofPlatform()
        .name("cloudloom-watch")
        .daemon()
        .start(() -> watch(folder, name -> owner.execute(() -> note.accept(name))));
  }

  private void watch(Path folder, Consumer<String> note) {
    try {
      DirectoryWatcher started =
          DirectoryWatcher.builder()
              .path(folder)
              .fileHashing(false)
              // A graph may lie at the top of a huge tree, which is none of our business.
              .fileTreeVisitor(
                  (start, onFolder, _) -> {
                    if (start.equals(folder)) {
                      onFolder.call(start);
                    }
                  })
              .listener(
                  event -> {
                    if (event.path() != null) {
                      note.accept(String.valueOf(event.path().getFileName()));
                    }
                  })
              .build();
      watcher.complete(started);
      started.watch();
    } catch (IOException | IllegalStateException e) {
      // The disk is also checked before each save, and whenever the window comes to the front.
      watcher.completeExceptionally(e);
    }
  }

  @Override
  public void close() {
    quiet.close();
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

package dev.cloudloom.export.watch;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.grammar.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Does some work again whenever a file that it read has changed. A file is watched from before it
 * is read, so no change is missed. Each round starts new watches, so a dropped import is forgotten.
 */
public final class Watch {
  private final Map<Path, FolderWatch> folders = new HashMap<>();
  private final Set<Path> files = ConcurrentHashMap.newKeySet();
  private final CountDownLatch changed = new CountDownLatch(1);
  private @Nullable InputException failure;

  private Watch() {}

  /**
   * Returns when the thread is interrupted.
   *
   * @param work reads by means of the compiler that it is given, and reports its own errors
   * @throws InputException if a folder cannot be watched
   */
  public static void repeat(Compiler compiler, Consumer<Compiler> work) {
    try {
      while (true) {
        new Watch().round(compiler, work);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void round(Compiler compiler, Consumer<Compiler> work) throws InterruptedException {
    try {
      work.accept(compiler.telling(this::follow));
      if (failure != null) {
        throw failure;
      }
      changed.await();
    } finally {
      folders.values().forEach(FolderWatch::close);
    }
  }

  /** For a missing file, watches the nearest folder that exists; for a link, its target too. */
  private void follow(Path file) {
    Path entry = file.toAbsolutePath();
    while (entry.getParent() != null && !Files.isDirectory(entry.getParent())) {
      entry = entry.getParent();
    }
    try {
      if (entry.getParent() != null) {
        add(entry.getParent().toRealPath(), String.valueOf(entry.getFileName()));
      }
      if (Files.isSymbolicLink(entry) && Files.exists(entry)) {
        follow(entry.toRealPath());
      } else if (!entry.equals(file.toAbsolutePath()) && Files.isDirectory(entry)) {
        // The missing folder came while its watch was starting.
        changed.countDown();
      }
    } catch (IOException folderHasJustGone) {
      changed.countDown();
    }
  }

  private void add(Path folder, String name) {
    files.add(folder.resolve(name));
    try {
      folders.computeIfAbsent(folder, this::watch).awaitStart();
    } catch (InputException e) {
      if (Files.isDirectory(folder)) {
        // Thrown from here, it would pass for an error in the graph.
        failure = e;
      }
      changed.countDown();
    }
  }

  private FolderWatch watch(Path folder) {
    return new FolderWatch(
        folder,
        Runnable::run,
        name -> {
          // Deleting a folder ends its watch, so a new round must watch for its return.
          if (files.contains(folder.resolve(name)) || !Files.isDirectory(folder)) {
            changed.countDown();
          }
        });
  }
}

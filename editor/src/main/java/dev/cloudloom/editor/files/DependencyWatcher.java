package dev.cloudloom.editor.files;

import dev.cloudloom.export.watch.FolderWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** Follows a document's file, and the imports and images that compiling it has read. */
final class DependencyWatcher implements AutoCloseable {
  private final Executor owner;
  private final Runnable listener;
  private final Map<Path, FolderWatch> folders = new HashMap<>();

  /** Each file as it was just before it was first read. */
  private final Map<Path, List<Object>> read = new ConcurrentHashMap<>();

  private final Set<String> names = new HashSet<>();
  private boolean closed;

  /**
   * @param listener hears, on the owner's thread, that one of the files may have changed
   */
  DependencyWatcher(Executor owner, Runnable listener) {
    this.owner = owner;
    this.listener = listener;
  }

  /** Notes a file that is about to be read, from any thread. */
  void reading(Path file) {
    if (read.putIfAbsent(file, stamp(file)) == null) {
      owner.execute(() -> watch(file));
    }
  }

  /** Whether any file has changed since it was read. They are then forgotten, to be read again. */
  boolean takeChange() {
    boolean changed =
        read.entrySet().stream().anyMatch(file -> !stamp(file.getKey()).equals(file.getValue()));
    if (changed) {
      read.clear();
    }
    return changed;
  }

  /** Where a watch fails, the disk is still checked before a save and when the window is raised. */
  void watch(Path file) {
    Path folder = file.toAbsolutePath().normalize().getParent();
    names.add(String.valueOf(file.getFileName()));
    if (!closed && folder != null && Files.isDirectory(folder)) {
      folders.computeIfAbsent(folder, _ -> new FolderWatch(folder, owner, this::touched));
    }
  }

  private void touched(String name) {
    if (names.contains(name)) {
      listener.run();
    }
  }

  /** Empty for a file that is not there. */
  private static List<Object> stamp(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return List.of(
          attributes.lastModifiedTime(), attributes.size(), String.valueOf(attributes.fileKey()));
    } catch (IOException e) {
      return List.of();
    }
  }

  @Override
  public void close() {
    closed = true;
    folders.values().forEach(FolderWatch::close);
  }
}

package dev.cloudloom.export.output;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * Files that are written under temporary names and then renamed into place, so that each is whole.
 * Closing deletes those not yet published, and so does Ctrl-C, after which the writer gets a {@link
 * CancellationException}. What a kill leaves is deleted by the next writer in that folder.
 */
public final class StagedFiles implements AutoCloseable {
  private final List<StagedFile> staged = new ArrayList<>();
  private final Map<Path, StagingLease> leases = new HashMap<>();
  private boolean closed;

  /** Runs at Ctrl-C. It does not wait for the writer, whose current frame may take minutes. */
  private final Thread hook = new Thread(this::discard);

  private record StagedFile(Path name, Path path, Path place, OutputStream out) {}

  public StagedFiles() {
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(hook));
  }

  /**
   * Makes the folders that a file needs, and fails now if it could not be written later.
   *
   * @throws InputException naming the file and the cause
   */
  public synchronized void prepare(Path file) {
    requireOpen();
    try {
      lease(place(file));
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Starts a file, and makes the folders that it needs. The stream is unbuffered. */
  public synchronized OutputStream open(Path file) {
    requireOpen();
    try {
      Path place = place(file);
      // Not createTempFile, whose files only their owner may read.
      Path path = lease(place).nextFile();
      OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
      staged.add(new StagedFile(file, path, place, out));
      if (Files.exists(place)
          && place.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(place));
      }
      return out;
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private StagingLease lease(Path place) throws IOException {
    Path folder = place.resolveSibling("");
    StagingLease lease = leases.get(folder);
    if (lease == null) {
      StagingLease.clearAbandoned(folder);
      lease = StagingLease.take(folder);
      leases.put(folder, lease);
    }
    return lease;
  }

  public void write(Path file, byte[] content) {
    try (OutputStream out = open(file)) {
      out.write(content);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /**
   * Waits until what has been written is on the disk. Otherwise a power cut could leave a new name
   * with no contents, and a network disk could report only later that it is full.
   */
  public synchronized void force() {
    for (StagedFile each : staged) {
      try {
        Retry.whileHeld(
            () -> {
              try (var channel = FileChannel.open(each.path(), StandardOpenOption.WRITE)) {
                channel.force(false);
              }
            });
      } catch (IOException e) {
        throw failure(each.name(), e);
      }
    }
  }

  /** Renames into place every file that has been started since the last call. */
  public synchronized void publish() {
    requireOpen();
    for (StagedFile each : staged) {
      try {
        each.out().close();
        Retry.whileHeld(
            () -> Files.move(each.path(), each.place(), StandardCopyOption.ATOMIC_MOVE));
      } catch (IOException e) {
        throw failure(each.name(), e);
      }
    }
    staged.clear();
  }

  /** What to throw when a file's stream has failed. */
  public synchronized RuntimeException failure(Path file, IOException cause) {
    return closed || Thread.currentThread().isInterrupted()
        ? new CancellationException()
        : new InputException(file + ": cannot be written: " + InputFiles.cause(cause));
  }

  @Override
  public void close() {
    try {
      discard();
    } finally {
      unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
  }

  private static void unlessShuttingDown(Runnable hookChange) {
    try {
      hookChange.run();
    } catch (IllegalStateException shuttingDown) {
      // The hooks have been started, and can no longer be changed.
    }
  }

  private synchronized void discard() {
    closed = true;
    while (!staged.isEmpty()) {
      StagedFile each = staged.removeLast();
      try {
        each.out().close();
      } catch (IOException e) {
        throw undeletable(each.path(), e);
      }
      delete(each.path());
    }
    leases.values().forEach(StagingLease::close);
    leases.clear();
  }

  static void delete(Path file) {
    try {
      Retry.whileHeld(() -> Files.deleteIfExists(file));
    } catch (IOException e) {
      throw undeletable(file, e);
    }
  }

  private static InputException undeletable(Path file, IOException cause) {
    return new InputException(file + ": cannot be deleted: " + InputFiles.cause(cause));
  }

  private void requireOpen() {
    if (closed) {
      throw new CancellationException();
    }
  }

  /** Goes through a symbolic link, as opening the file would. */
  private static Path place(Path file) throws IOException {
    Path place = file.toAbsolutePath();
    Files.createDirectories(place.resolveSibling(""));
    try {
      // This also fails for a name that the disk does not take.
      if (!Files.readAttributes(place, BasicFileAttributes.class).isRegularFile()) {
        throw new IOException("a folder or a device has that name");
      }
    } catch (NoSuchFileException free) {
      return place;
    }
    if (!Files.isWritable(place)) {
      throw new IOException("it is read-only");
    }
    return place.toRealPath();
  }
}

package dev.cloudloom.export;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;

/**
 * Files that are being written beside their places. Closing deletes those not yet published, and so
 * does Ctrl-C, after which the writer gets a {@link CancellationException}.
 */
public final class Drafts implements AutoCloseable {
  private final List<Draft> drafts = new ArrayList<>();
  private boolean closed;

  /** It does not wait for the writer, whose frame in hand may take minutes. */
  private final Thread hook = new Thread(this::discard);

  private record Draft(Path name, Path path, Path place, OutputStream out) {}

  public Drafts() {
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(hook));
  }

  /** Starts a file, and makes the folders that it needs. The stream is unbuffered. */
  public synchronized OutputStream open(Path file) {
    requireOpen();
    try {
      Path place = place(file);
      // Not createTempFile, whose files only their owner may read, nor a UUID, which starts slowly.
      String unique = Long.toHexString(new Random().nextLong());
      Path path = place.resolveSibling(".cloudloom-" + unique + ".tmp");
      OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
      drafts.add(new Draft(file, path, place, out));
      if (Files.exists(place)
          && place.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(place));
      }
      return out;
    } catch (IOException e) {
      throw failure(file, e);
    }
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
    for (Draft draft : drafts) {
      try (FileChannel channel = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
        channel.force(false);
      } catch (IOException e) {
        throw failure(draft.name(), e);
      }
    }
  }

  /** Renames into place every file that has been started since the last call. */
  public synchronized void publish() {
    requireOpen();
    for (Draft draft : drafts) {
      try {
        draft.out().close();
        Files.move(draft.path(), draft.place(), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw failure(draft.name(), e);
      }
    }
    drafts.clear();
  }

  /** What to throw when a file's stream has failed. */
  public synchronized RuntimeException failure(Path file, IOException cause) {
    return closed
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
    while (!drafts.isEmpty()) {
      Draft draft = drafts.removeLast();
      try {
        draft.out().close();
        Files.deleteIfExists(draft.path());
      } catch (IOException e) {
        throw new InputException(draft.path() + ": cannot be deleted: " + InputFiles.cause(e));
      }
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new CancellationException();
    }
  }

  /** Goes through a symbolic link, as opening the file would. */
  private static Path place(Path file) throws IOException {
    Path place = file.toAbsolutePath();
    if (Files.exists(place)) {
      place = place.toRealPath();
      if (!Files.isRegularFile(place)) {
        throw new IOException("a folder or a device has that name");
      }
      if (!Files.isWritable(place)) {
        throw new IOException("it is read-only");
      }
    }
    Files.createDirectories(place.getParent());
    return place;
  }
}

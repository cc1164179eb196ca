package dev.cloudloom.export.output;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shows that a writer's staged files in one folder are still in use. The writer holds a lock on
 * {@code .cloudloom-ID.tmp}, and names its staged files {@code .cloudloom-ID-N.tmp}. The system
 * drops the lock however the process ends, so staged files without one were abandoned and can be
 * deleted.
 */
final class StagingLease implements AutoCloseable {
  private static final Pattern TEMPORARY =
      Pattern.compile("\\.cloudloom-([0-9a-f]+)(-\\d+)?\\.tmp");

  /** A process cannot test its own locks: on POSIX that would release them. */
  private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path folder;

  // Not a UUID, which starts slowly.
  private final String id = Long.toHexString(new Random().nextLong());
  private final FileChannel channel;
  private int staged;

  private StagingLease(Path folder) throws IOException {
    this.folder = folder;
    HELD_HERE.add(id);
    channel = FileChannel.open(lockFile(folder, id), CREATE_NEW, WRITE);
    try {
      channel.lock();
    } catch (IOException diskWithoutLocks) {
      // There nobody can test the lock either, so nobody deletes the staged files.
    }
  }

  static StagingLease take(Path folder) throws IOException {
    while (true) {
      var lease = new StagingLease(folder);
      // Another process may have cleared the file away before it was locked.
      if (Files.exists(lockFile(folder, lease.id))) {
        return lease;
      }
      lease.close();
    }
  }

  Path nextFile() {
    staged++;
    return folder.resolve(".cloudloom-" + id + "-" + staged + ".tmp");
  }

  @Override
  public void close() {
    try {
      channel.close();
      Retry.whileHeld(() -> Files.deleteIfExists(lockFile(folder, id)));
    } catch (IOException e) {
      // The file is empty, and the next writer clears it away.
    }
    HELD_HERE.remove(id);
  }

  /** Deletes what killed processes left in a folder, as far as that is allowed. */
  static synchronized void clearAbandoned(Path folder) {
    Map<String, List<Path>> byLease = new HashMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = TEMPORARY.matcher(String.valueOf(file.getFileName()));
        if (name.matches() && !HELD_HERE.contains(name.group(1))) {
          byLease.computeIfAbsent(name.group(1), _ -> new ArrayList<>()).add(file);
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      return;
    }
    byLease.forEach(
        (id, files) -> {
          try (FileChannel channel = FileChannel.open(lockFile(folder, id), WRITE)) {
            if (channel.tryLock() != null) {
              files.forEach(file -> file.toFile().delete());
            }
          } catch (NoSuchFileException noLease) {
            files.forEach(file -> file.toFile().delete());
          } catch (IOException anotherUsers) {
            // They are cleared by that user's next write.
          }
        });
  }

  private static Path lockFile(Path folder, String id) {
    return folder.resolve(".cloudloom-" + id + ".tmp");
  }
}

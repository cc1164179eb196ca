package dev.cloudloom.export.output;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.time.Duration;

/**
 * Waits out another program's hold on a file. On Windows a virus scanner, an indexer or a sync
 * client opens each new file for a moment, and meanwhile it can be neither renamed nor replaced.
 */
final class Retry {
  /** The pauses double, and add up to about eight seconds. */
  private static final int FIRST_PAUSE_MILLIS = 8;

  private static final int LAST_PAUSE_MILLIS = 4096;

  interface FileAction {
    void run() throws IOException;
  }

  private Retry() {}

  static void whileHeld(FileAction action) throws IOException {
    for (int pause = FIRST_PAUSE_MILLIS; ; pause *= 2) {
      try {
        action.run();
        return;
      } catch (FileSystemException e) {
        // The JDK reports a sharing violation as the plain class, with a reason in any language.
        boolean held =
            e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
        if (!held || pause > LAST_PAUSE_MILLIS || !sleep(pause)) {
          throw e;
        }
      }
    }
  }

  /** False if the thread was interrupted. */
  private static boolean sleep(int millis) {
    try {
      Thread.sleep(Duration.ofMillis(millis));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}

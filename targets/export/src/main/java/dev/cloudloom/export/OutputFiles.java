package dev.cloudloom.export;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Map;
import java.util.Random;

/** Writes files whole or not at all. */
public final class OutputFiles {
  private OutputFiles() {}

  /**
   * Creates or replaces files, and any folders that they need. Each is first written beside its
   * place, and none is renamed into place until all have been written.
   *
   * @throws InputException naming the file that could not be written, and why
   */
  public static void write(Map<Path, byte[]> files) {
    var drafts = new ArrayList<Draft>();
    try {
      files.forEach(
          (file, content) ->
              attempt(
                  file,
                  () -> {
                    Draft draft = Draft.of(file);
                    drafts.add(draft);
                    draft.write(content);
                  }));
      for (Draft draft : drafts) {
        attempt(draft.place(), draft::publish);
      }
    } finally {
      for (Draft draft : drafts) {
        attempt(draft.place(), () -> Files.deleteIfExists(draft.path()));
      }
    }
  }

  private record Draft(Path path, Path place) {
    /** Writes through a symbolic link, as opening the file would. */
    static Draft of(Path file) throws IOException {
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
      // Not createTempFile, whose files only their owner may read, nor a UUID, which starts slowly.
      String unique = Long.toHexString(new Random().nextLong());
      return new Draft(place.resolveSibling(".cloudloom-" + unique + ".tmp"), place);
    }

    void write(byte[] content) throws IOException {
      Files.write(path, content, StandardOpenOption.CREATE_NEW);
      if (Files.exists(place)
          && place.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(place));
      }
    }

    void publish() throws IOException {
      Files.move(path, place, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private static void attempt(Path file, Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw new InputException(file + ": cannot be written: " + InputFiles.cause(e));
    }
  }
}

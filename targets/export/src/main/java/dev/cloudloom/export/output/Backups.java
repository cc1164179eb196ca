package dev.cloudloom.export.output;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Copies of the files that are replaced or deleted without proof that they were unchanged output.
 * The folder is hidden and the names end in {@code .bak}, so no engine or compiler loads them.
 */
final class Backups {
  private static final String FOLDER = ".cloudloom-backup";
  private static final int MOST_NAMED = 20;

  private final Path folder;
  private final List<String> names = new ArrayList<>();

  Backups(Path outputFolder) {
    folder = outputFolder.resolve(FOLDER);
  }

  /** Stages a copy, never in place of an earlier one. */
  void add(String name, byte[] content, StagedFiles staged) {
    names.add(name);
    for (int number = 1; ; number++) {
      Path copy = folder.resolve(name + (number == 1 ? "" : "." + number) + ".bak");
      if (!Files.exists(copy)) {
        staged.write(copy, content);
        return;
      }
      if (Arrays.equals(FileContents.read(copy), content)) {
        return;
      }
    }
  }

  List<String> notes() {
    if (names.isEmpty()) {
      return List.of();
    }
    int named = Math.min(names.size(), MOST_NAMED);
    return List.of(
        folder
            + ": holds a copy of the old "
            + String.join(", ", names.subList(0, named))
            + (named < names.size() ? " and " + (names.size() - named) + " more" : "")
            + ", in case there is work of yours there");
  }
}

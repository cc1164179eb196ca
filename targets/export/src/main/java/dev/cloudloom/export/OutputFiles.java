package dev.cloudloom.export;

import dev.cloudloom.grammar.InputException;
import java.nio.file.Path;
import java.util.Map;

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
    try (var drafts = new Drafts()) {
      files.forEach(drafts::write);
      drafts.force();
      drafts.publish();
    }
  }
}

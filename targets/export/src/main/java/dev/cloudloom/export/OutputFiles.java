package dev.cloudloom.export;

import dev.cloudloom.export.output.StagedFiles;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes the files that a user has named, such as a saved graph, whole or not at all. */
public final class OutputFiles {
  private OutputFiles() {}

  /**
   * Creates or replaces files, and any folders that they need. Each is first written beside its
   * place, and none is renamed into place until all have been written.
   *
   * @throws InputException naming the file that could not be written, and why
   */
  public static void write(Map<Path, byte[]> files) {
    try (var staged = new StagedFiles()) {
      files.forEach(staged::write);
      staged.force();
      staged.publish();
    }
  }

  /** The same for one file that takes long to make. An unwritable place is reported first. */
  public static void write(Path file, Supplier<byte[]> content) {
    try (var staged = new StagedFiles()) {
      staged.prepare(file);
      staged.write(file, content.get());
      staged.force();
      staged.publish();
    }
  }

  /** Throws {@link InputException} if an output would replace a file that it is made from. */
  public static void requireApart(Stream<Path> outputs, Collection<Path> inputs) {
    outputs
        .filter(Files::exists)
        .forEach(
            output -> {
              if (inputs.stream().anyMatch(input -> isSame(input, output))) {
                throw new InputException(
                    output
                        + ": the graph reads this file, so it will not be replaced; write to another name");
              }
            });
  }

  private static boolean isSame(Path input, Path output) {
    try {
      return Files.isSameFile(input, output);
    } catch (IOException e) {
      throw new InputException(output + ": cannot be written: " + InputFiles.cause(e));
    }
  }
}

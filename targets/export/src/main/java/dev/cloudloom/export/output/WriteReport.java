package dev.cloudloom.export.output;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of some generated files.
 *
 * @param current the files that now hold their graph's output, in the order generated
 * @param changed those of them that had to be written
 * @param outdated the edited files that were kept, although their graph now generates something
 *     else
 * @param notes a sentence for each thing that the user should know: what was kept, copied or left
 */
public record WriteReport(
    List<Path> current, List<Path> changed, List<Path> outdated, List<String> notes) {
  public WriteReport withNotes(List<String> more) {
    return new WriteReport(
        current, changed, outdated, Stream.concat(notes.stream(), more.stream()).toList());
  }
}

package dev.cloudloom.export.output;

import dev.cloudloom.export.output.Manifest.ManifestLine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whose a file on disk is, as seen by the source that wants to write or delete it. */
sealed interface Ownership {
  /** The variant of a file that its source no longer generates. Any source may take it over. */
  String LEFT_OVER = "left over";

  /**
   * Our own output, as it was written.
   *
   * @param inherited whether it came from a source of another name, which has gone or given it up.
   *     That is usually a renamed graph, but may be a deleted one.
   */
  record Unchanged(boolean inherited) implements Ownership {}

  /** Our own output, since changed. */
  record Edited() implements Ownership {}

  /** The output of another graph that still exists, or another kind of output. */
  record Taken(String owner) implements Ownership {}

  /** Not in the manifest: someone's own file, or output from before there were manifests. */
  record Unlisted() implements Ownership {}

  /**
   * Judges a file by its contents and by what the manifest says of it.
   *
   * @param wanted the line that the asking source would write
   * @param listed the manifest's lines for the file
   * @param regenerated the sources whose whole output is being written now, and so claim no more
   */
  static Ownership of(
      Path folder,
      ManifestLine wanted,
      byte[] present,
      List<ManifestLine> listed,
      Set<String> regenerated) {
    List<ManifestLine> own =
        listed.stream().filter(entry -> isSameSource(folder, entry, wanted)).toList();
    if (own.isEmpty()) {
      for (ManifestLine entry : listed) {
        boolean claims =
            !entry.variant().equals(LEFT_OVER)
                && !regenerated.contains(entry.source())
                && entry.sourceFile(folder).isPresent();
        if (claims || !entry.kind().equals(wanted.kind())) {
          return new Taken(describe(folder, entry));
        }
      }
    }
    String digest = FileContents.digest(present);
    if (listed.stream().anyMatch(entry -> entry.digest().equals(digest))) {
      return new Unchanged(own.isEmpty());
    }
    return listed.isEmpty() ? new Unlisted() : new Edited();
  }

  /** A source that is no longer where it was counts as moved, if its file name is the same. */
  static boolean isSameSource(Path folder, ManifestLine listed, ManifestLine wanted) {
    if (!listed.kind().equals(wanted.kind())) {
      return false;
    }
    if (listed.source().isEmpty()
        || wanted.source().isEmpty()
        || listed.source().equals(wanted.source())) {
      return true;
    }
    Optional<Path> file = listed.sourceFile(folder);
    return file.isPresent()
        ? file.equals(wanted.sourceFile(folder))
        : fileName(listed).equals(fileName(wanted));
  }

  private static String fileName(ManifestLine entry) {
    return entry.source().substring(entry.source().lastIndexOf('/') + 1);
  }

  /** The source's path is given from the working folder if it can be, as the user would type it. */
  private static String describe(Path folder, ManifestLine entry) {
    Optional<Path> file = entry.sourceFile(folder);
    Optional<Path> nearby = file.map(_ -> folder.resolve(entry.source()).normalize());
    String source =
        nearby.filter(Files::exists).or(() -> file).map(Path::toString).orElse(entry.source());
    return "the " + entry.kind() + " output" + (source.isEmpty() ? "" : " of " + source);
  }
}

package dev.cloudloom.export.output;

import dev.cloudloom.export.output.Manifest.ManifestLine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The numbered pictures of a sequence, each published as soon as it is drawn. They are the pictures
 * that the user named, so they are always replaced, but a frame that is not unchanged output is
 * copied first.
 */
public final class FrameFiles {
  private final Path folder;
  private final OutputOrigin origin;
  private final Backups backups;
  private final Set<String> knownDigests = new HashSet<>();
  private final Map<String, ManifestLine> written = new HashMap<>();

  public FrameFiles(Path folder, OutputOrigin origin) {
    this.folder = folder;
    this.origin = origin;
    backups = new Backups(folder);
    if (Manifest.isIn(folder)) {
      Manifest.locked(folder, Manifest::entries).forEach(entry -> knownDigests.add(entry.digest()));
    }
  }

  /** Calls may come from different threads, but one at a time. */
  public void publish(String name, byte[] content, StagedFiles staged) {
    Path file = folder.resolve(name);
    ManifestLine entry = ManifestLine.of(folder, name, content, origin);
    if (Files.isRegularFile(file)) {
      byte[] present = FileContents.read(file);
      String digest = FileContents.digest(present);
      if (!digest.equals(entry.digest()) && !knownDigests.contains(digest)) {
        backups.add(name, present, staged);
      }
    }
    staged.write(file, content);
    Manifest.locked(
        folder,
        manifest -> {
          manifest.append(List.of(entry));
          staged.publish();
          return written.put(name, entry);
        });
  }

  /**
   * Discards the frames of an earlier, longer run.
   *
   * @return what the user should know
   */
  public List<String> finish(List<String> staleNames, boolean force) {
    Manifest.locked(
        folder,
        manifest -> {
          List<ManifestLine> entries = new ArrayList<>(manifest.entries());
          entries.removeIf(entry -> written.containsKey(entry.name()));
          entries.addAll(written.values());
          manifest.replace(entries);
          return entries;
        });
    var output = new OutputFolder(folder, force);
    staleNames.forEach(name -> output.discard(origin, name));
    List<String> notes = new ArrayList<>(backups.notes());
    notes.addAll(output.write().notes());
    return notes;
  }
}

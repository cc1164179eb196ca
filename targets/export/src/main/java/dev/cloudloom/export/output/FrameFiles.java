package dev.cloudloom.export.output;

import dev.cloudloom.export.output.Manifest.Entry;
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
  private final Origin origin;
  private final Backups backups;
  private final Set<String> knownDigests = new HashSet<>();
  private final Map<String, Entry> written = new HashMap<>();

  public FrameFiles(Path folder, Origin origin) {
    this.folder = folder;
    this.origin = origin;
    backups = new Backups(folder);
    if (Manifest.isIn(folder)) {
      Manifest.locked(folder, Manifest::entries).forEach(entry -> knownDigests.add(entry.digest()));
    }
  }

  /** Calls may come from different threads, but one at a time. */
  public void publish(String name, byte[] content, Drafts drafts) {
    Path file = folder.resolve(name);
    Entry entry = Entry.of(folder, name, content, origin);
    if (Files.isRegularFile(file)) {
      byte[] present = Contents.read(file);
      String digest = Contents.digest(present);
      if (!digest.equals(entry.digest()) && !knownDigests.contains(digest)) {
        backups.add(name, present, drafts);
      }
    }
    drafts.write(file, content);
    Manifest.locked(
        folder,
        manifest -> {
          manifest.append(List.of(entry));
          drafts.publish();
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
          List<Entry> entries = new ArrayList<>(manifest.entries());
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

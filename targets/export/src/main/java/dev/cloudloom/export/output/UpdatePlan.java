package dev.cloudloom.export.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.export.output.Manifest.ManifestLine;
import dev.cloudloom.export.output.Ownership.Edited;
import dev.cloudloom.export.output.Ownership.Taken;
import dev.cloudloom.export.output.Ownership.Unchanged;
import dev.cloudloom.export.output.Ownership.Unlisted;
import dev.cloudloom.glsl.godot.GodotEdits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Decides what happens to each file of a folder, and changes nothing itself.
 *
 * <pre>
 * the file on disk is        when it is generated again    when it is discarded
 * our unchanged output       replaced                      deleted
 * our output, edited         kept or merged, and named     kept and named
 * marked, but not listed     copied, then replaced         copied, then deleted
 * someone else's             nothing at all is written     kept and named
 * </pre>
 *
 * Forcing treats edited files and other people's like the unlisted ones, but what can be merged
 * still is.
 */
final class UpdatePlan {
  final Map<String, byte[]> writes = new LinkedHashMap<>();
  final List<String> deletions = new ArrayList<>();
  final Map<String, byte[]> backups = new LinkedHashMap<>();
  final List<String> refusals = new ArrayList<>();

  final List<Path> current = new ArrayList<>();
  final List<Path> outdated = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  /** The manifest as it will be, by name. */
  private final Map<String, List<ManifestLine>> manifest = new HashMap<>();

  /** The listed names, by the form in which Windows and macOS compare them. */
  private final Map<String, String> spellings = new HashMap<>();

  private final Path folder;
  private final boolean force;
  private final Set<String> regenerated;

  /**
   * @param regenerated the sources whose whole output this plan will be given
   */
  UpdatePlan(Path folder, List<ManifestLine> listed, Set<String> regenerated, boolean force) {
    this.folder = folder;
    this.force = force;
    this.regenerated = regenerated;
    for (ManifestLine entry : listed) {
      if (Files.isRegularFile(folder.resolve(entry.name()))) {
        manifest.computeIfAbsent(entry.name(), _ -> new ArrayList<>()).add(entry);
        spellings.put(folded(entry.name()), entry.name());
      }
    }
  }

  static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  List<ManifestLine> entries() {
    return manifest.values().stream().flatMap(List::stream).toList();
  }

  /** Plans one generated file. */
  void generate(ManifestLine wanted, byte[] content, OutputOrigin origin) {
    Path file = folder.resolve(wanted.name());
    String listedName =
        manifest.containsKey(wanted.name())
            ? wanted.name()
            : spellings.getOrDefault(folded(wanted.name()), wanted.name());
    Path listedFile = folder.resolve(listedName);
    if (!Files.isRegularFile(listedFile)) {
      write(wanted, content);
      return;
    }
    byte[] present = FileContents.read(listedFile);
    Ownership ownership = ownership(wanted, listedName, present);
    if (!Files.isRegularFile(file)) {
      // Only a name in another case exists, which is this same file on other systems.
      if (ownership instanceof Taken(String owner) && !force) {
        refusals.add(
            "%s: on Windows and macOS this would be one file with %s, %s"
                .formatted(file, listedName, owner));
      }
      write(wanted, content);
      return;
    }
    if (!listedName.equals(wanted.name()) && !(ownership instanceof Taken)) {
      // On a disk that ignores case, a file whose name has changed case is no leftover.
      manifest.put(wanted.name(), manifest.remove(listedName));
    }
    if (FileContents.digest(present).equals(wanted.digest())) {
      if (force || !(ownership instanceof Taken)) {
        manifest.put(wanted.name(), List.of(wanted));
      }
      current.add(file);
    } else {
      switch (ownership) {
        case Unchanged(boolean inherited) -> replace(wanted, content, present, inherited);
        case Taken(String owner) when !force ->
            refusals.add(
                "%s: this is %s, and would be replaced by the %s output%s; use another name or folder"
                    .formatted(
                        file,
                        owner,
                        origin.kind(),
                        origin.source() == null ? "" : " of " + origin.source()));
        case Taken _, Edited _, Unlisted _ -> update(wanted, content, present, ownership);
      }
    }
  }

  /** A file that is not as it was written. Godot's own files can tell what was changed in them. */
  private void update(ManifestLine wanted, byte[] content, byte[] present, Ownership ownership) {
    boolean listed = ownership instanceof Edited;
    if (GodotEdits.isStamped(wanted.name(), content)) {
      switch (GodotEdits.update(new String(present, UTF_8), new String(content, UTF_8))) {
        case GodotEdits.Updated(String text, List<String> remarks) -> {
          remarks.forEach(remark -> notes.add(folder.resolve(wanted.name()) + ": " + remark));
          replace(wanted, text.getBytes(UTF_8), present, !listed);
        }
        case GodotEdits.Kept(boolean behind) -> keep(wanted, content, present, behind);
        case GodotEdits.Unrelated _ -> refuse(wanted, content, present);
      }
    } else if (!FileContents.isMarked(present) && (FileContents.isMarked(content) || !listed)) {
      refuse(wanted, content, present);
    } else if (listed) {
      boolean behind =
          manifest.getOrDefault(wanted.name(), List.of()).stream()
              .noneMatch(entry -> entry.digest().equals(wanted.digest()));
      keep(wanted, content, present, behind);
    } else {
      replace(wanted, content, present, true);
    }
  }

  private void keep(ManifestLine wanted, byte[] content, byte[] present, boolean behind) {
    if (force) {
      replace(wanted, content, present, true);
      return;
    }
    Path file = folder.resolve(wanted.name());
    notes.add(
        file + ": kept, because it was edited" + (behind ? "; it lacks the graph's changes" : ""));
    (behind ? outdated : current).add(file);
    // The old digest stays, so that the file is ours again if the edit is undone.
    List<ManifestLine> old = manifest.getOrDefault(wanted.name(), List.of(wanted));
    manifest.put(wanted.name(), old.stream().map(e -> wanted.withDigest(e.digest())).toList());
  }

  private void refuse(ManifestLine wanted, byte[] content, byte[] present) {
    if (force) {
      replace(wanted, content, present, true);
    } else {
      refusals.add(
          folder.resolve(wanted.name())
              + ": Cloudloom did not generate this file as "
              + wanted.kind()
              + " output, and will not replace it; move it away, or use another name or folder");
    }
  }

  private void replace(ManifestLine wanted, byte[] content, byte[] present, boolean backUp) {
    write(wanted, content);
    if (FileContents.digest(content).equals(FileContents.digest(present))) {
      writes.remove(wanted.name());
    } else if (backUp) {
      backups.put(wanted.name(), present);
    }
  }

  /** A merged file is listed with the digest of what was generated, so it still reads as edited. */
  private void write(ManifestLine wanted, byte[] content) {
    writes.put(wanted.name(), content);
    manifest.put(wanted.name(), List.of(wanted));
    current.add(folder.resolve(wanted.name()));
  }

  /** Plans to delete a file that would be mistaken for part of the output. */
  void discard(ManifestLine wanted) {
    Path file = folder.resolve(wanted.name());
    if (!Files.isRegularFile(file)) {
      return;
    }
    byte[] present = FileContents.read(file);
    Ownership ownership = ownership(wanted, wanted.name(), present);
    String objection =
        switch (ownership) {
          case Unchanged _ -> "";
          case Edited _ -> "it was edited";
          case Taken(String owner) -> "it is " + owner;
          case Unlisted _ -> FileContents.isMarked(present) ? "" : "Cloudloom did not generate it";
        };
    if (!objection.isEmpty() && !force) {
      notes.add(file + ": not part of this output, but kept, because " + objection);
      return;
    }
    if (!ownership.equals(new Unchanged(false))) {
      backups.put(wanted.name(), present);
    }
    deletions.add(wanted.name());
    manifest.remove(wanted.name());
  }

  /**
   * Names, once, the files that a source used to generate. They stay, since a game may refer to
   * them.
   *
   * @param source any line of that source
   */
  void noteLeftovers(ManifestLine source, Set<String> generated) {
    for (String name : manifest.keySet().stream().sorted().toList()) {
      ManifestLine entry = manifest.getOrDefault(name, List.of()).getLast();
      if (!generated.contains(name)
          && !entry.source().isEmpty()
          && entry.variant().equals(source.variant())
          && Ownership.isSameSource(folder, entry, source)) {
        notes.add(folder.resolve(name) + ": no longer generated; delete it if nothing uses it");
        manifest.put(name, List.of(entry.withVariant(Ownership.LEFT_OVER)));
      }
    }
  }

  private Ownership ownership(ManifestLine wanted, String listedName, byte[] present) {
    return Ownership.of(
        folder, wanted, present, manifest.getOrDefault(listedName, List.of()), regenerated);
  }
}

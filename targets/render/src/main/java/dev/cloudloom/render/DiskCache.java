package dev.cloudloom.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Named bytes on disk, such as a kernel's classes, in a file for each text that decides them. It
 * only ever saves time: whatever goes wrong with it, they are made again instead.
 *
 * @param mostBytes beyond which the files that were used longest ago are deleted
 */
public record DiskCache(Path folder, long mostBytes) {
  /** With the usual 512 bytes, a baked texture takes thousands of system calls. */
  private static final int BUFFER = 1 << 16;

  /** What tells this build of Cloudloom from every other. Only a launcher knows it. */
  public static @Nullable String build() {
    return System.getProperty("cloudloom.build");
  }

  /** The user's own, in the place that the XDG convention gives. */
  public static DiskCache ofUser(String name) {
    Path chosen = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
    // A relative one would run classes that came with whatever project is the working folder.
    Path base = chosen.isAbsolute() ? chosen : Path.of(System.getProperty("user.home"), ".cache");
    return new DiskCache(base.resolve("cloudloom", name), 32 << 20);
  }

  /** The entry for a text, which must hold all that it depends on. */
  public Map<String, byte[]> entry(String text, Supplier<Map<String, byte[]>> maker) {
    if (!isPrivate()) {
      return maker.get();
    }
    String key = digest(text);
    try {
      return read(key);
    } catch (IOException missingOrDamaged) {
      Map<String, byte[]> parts = maker.get();
      try {
        write(key, parts);
        trim();
      } catch (IOException _) {
        // A full or read-only disk costs the next run the same work, and nothing more.
      }
      return parts;
    }
  }

  /** What is in the folder gets run, so nobody else may be able to put anything there. */
  private boolean isPrivate() {
    try {
      if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        return Files.isDirectory(Files.createDirectories(folder));
      }
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      return Files.getOwner(folder).getName().equals(System.getProperty("user.name"))
          && Collections.disjoint(
              Files.getPosixFilePermissions(folder), Set.of(GROUP_WRITE, OTHERS_WRITE));
    } catch (IOException _) {
      return false;
    }
  }

  private static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  /** Reading gzip to its end checks its length and checksum, before anything in it is believed. */
  private Map<String, byte[]> read(String key) throws IOException {
    Path file = folder.resolve(key);
    DataInputStream entry;
    try (InputStream stored = Files.newInputStream(file);
        InputStream in = new GZIPInputStream(stored, BUFFER)) {
      entry = new DataInputStream(new ByteArrayInputStream(in.readAllBytes()));
    }
    if (!entry.readUTF().equals(key)) {
      throw new IOException(file + " holds another entry");
    }
    Map<String, byte[]> parts = new TreeMap<>();
    while (entry.available() > 0) {
      parts.put(entry.readUTF(), entry.readNBytes(entry.readInt()));
    }
    Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
    return parts;
  }

  /** Other processes see the whole file or none of it. */
  private void write(String key, Map<String, byte[]> parts) throws IOException {
    Path partial = Files.createTempFile(folder, key, ".partial");
    try {
      try (DataOutputStream out =
          new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(partial), BUFFER))) {
        out.writeUTF(key);
        for (Map.Entry<String, byte[]> each : parts.entrySet()) {
          out.writeUTF(each.getKey());
          out.writeInt(each.getValue().length);
          out.write(each.getValue());
        }
      }
      Files.move(partial, folder.resolve(key), ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private void trim() throws IOException {
    record Entry(File file, long used) {}
    List<Entry> newestFirst;
    try (Stream<Path> files = Files.list(folder)) {
      newestFirst =
          files
              .map(Path::toFile)
              .map(file -> new Entry(file, file.lastModified()))
              .sorted(Comparator.comparingLong(Entry::used).reversed())
              .toList();
    }
    long bytes = 0;
    for (Entry entry : newestFirst) {
      bytes += entry.file().length();
      if (bytes > mostBytes) {
        Files.deleteIfExists(entry.file().toPath());
      }
    }
  }
}

package dev.cloudloom.export.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.InputFiles;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The hidden file that lists what Cloudloom has written in a folder. It is also the folder's lock.
 *
 * <p>Each line states one fact: this source generated these contents under this name. A file may
 * have several lines, and anything unreadable is skipped. So new lines can be added before the
 * files are replaced, and the list stays usable after a kill or an unresolved merge. Paths are
 * relative, so it stays true in a clone of the project.
 */
final class Manifest {
  static final String NAME = ".cloudloom-manifest";

  private static final String HEADER =
      "# What Cloudloom wrote in this folder, so that it can tell your edits. Keep it with the files.\n";

  /** File locks belong to the whole process, so its threads need a lock of their own. */
  private static final Object THREADS = new Object();

  private final Path file;
  private final FileChannel channel;

  /**
   * One line.
   *
   * @param name the file's path from the folder, with forward slashes
   * @param source the graph's path from the folder; empty if the file belongs to no one graph
   */
  record ManifestLine(String name, String digest, String kind, String variant, String source) {
    static ManifestLine of(Path folder, String name, byte[] content, OutputOrigin origin) {
      String source = origin.source() == null ? "" : relative(folder, origin.source());
      return new ManifestLine(
          name, FileContents.digest(content), origin.kind(), origin.variant(), source);
    }

    ManifestLine withDigest(String digest) {
      return new ManifestLine(name, digest, kind, variant, source);
    }

    ManifestLine withVariant(String variant) {
      return new ManifestLine(name, digest, kind, variant, source);
    }

    /** The graph's file, if it is still where it was. */
    Optional<Path> sourceFile(Path folder) {
      try {
        return Optional.of(InputFiles.named(real(folder), source))
            .filter(Files::isRegularFile)
            .map(Manifest::real);
      } catch (InvalidPathException fromAnotherSystem) {
        return Optional.empty();
      }
    }

    private static Optional<ManifestLine> parse(String line) {
      String[] words = line.split("\t", -1);
      return words.length == 5 && isInside(words[0])
          ? Optional.of(new ManifestLine(words[0], words[1], words[2], words[3], words[4]))
          : Optional.empty();
    }

    /** A manifest comes with a cloned project, and must not reach out of its folder. */
    private static boolean isInside(String name) {
      try {
        Path path = Path.of(name);
        return path.getRoot() == null && !path.normalize().startsWith("..");
      } catch (InvalidPathException fromAnotherSystem) {
        return false;
      }
    }

    private String line() {
      return String.join("\t", name, digest, kind, variant, source) + "\n";
    }
  }

  private Manifest(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(NAME));
  }

  /** Does some work while no other thread or process works on the folder, which must exist. */
  static <T> T locked(Path folder, Function<Manifest, T> work) {
    Path file = folder.resolve(NAME);
    synchronized (THREADS) {
      if (Files.isSymbolicLink(file)) {
        throw new InputException(file + ": cannot be written: it is a link; delete it");
      }
      try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
        lock(channel);
        try {
          return work.apply(new Manifest(file, channel));
        } finally {
          if (Files.size(file) == 0) {
            Files.delete(file);
          }
        }
      } catch (IOException e) {
        throw failure(file, e);
      }
    }
  }

  /** Locks a byte past the end, since on Windows a locked byte cannot be read, even by git. */
  private static void lock(FileChannel channel) throws IOException {
    try {
      channel.lock(Integer.MAX_VALUE - 1, 1, false);
    } catch (IOException e) {
      // Some network disks have no locks, and must still take an export.
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
    }
  }

  List<ManifestLine> entries() {
    return text().lines().map(ManifestLine::parse).flatMap(Optional::stream).distinct().toList();
  }

  /** Adds lines. Call it before their files are replaced. */
  void append(Collection<ManifestLine> entries) {
    try {
      long end = channel.size();
      // The last line may have been cut short.
      String start = end == 0 ? HEADER : "\n";
      put(end, start + entries.stream().map(ManifestLine::line).collect(Collectors.joining()));
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Replaces all lines, in place: a new file would not be the one that others are waiting on. */
  void replace(Collection<ManifestLine> entries) {
    String text =
        entries.stream()
            .map(ManifestLine::line)
            .distinct()
            .sorted()
            .collect(Collectors.joining("", HEADER, ""));
    try {
      if (!text.equals(text().replace("\r\n", "\n"))) {
        put(0, text);
        channel.truncate(channel.position());
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private void put(long position, String text) throws IOException {
    channel.position(position);
    for (ByteBuffer bytes = UTF_8.encode(text); bytes.hasRemaining(); ) {
      channel.write(bytes);
    }
  }

  /** Through the locked channel, since on POSIX closing any other handle would drop the lock. */
  private String text() {
    try {
      return new String(Channels.newInputStream(channel.position(0)).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private static RuntimeException failure(Path file, IOException cause) {
    return Thread.currentThread().isInterrupted()
        ? new CancellationException()
        : new InputException(file + ": cannot be written: " + InputFiles.cause(cause));
  }

  /** A link keeps its own name. On Windows there is no relative path between drives. */
  private static String relative(Path folder, Path file) {
    Path from = real(folder);
    Path to = real(file.resolveSibling("")).resolve(file.getFileName());
    Path path = from.getRoot().equals(to.getRoot()) ? from.relativize(to) : to;
    return path.toString().replace(File.separatorChar, '/');
  }

  /** Without links, as far as the path exists. */
  private static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : real(parent).resolve(absolute.getFileName()).normalize();
    }
  }
}

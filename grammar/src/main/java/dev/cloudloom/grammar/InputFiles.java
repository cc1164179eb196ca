package dev.cloudloom.grammar;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a user's files. Every failure is an {@link InputException} that names file and cause. */
public final class InputFiles {
  private static final int MOST_TEXT_MEBIBYTES = 8;

  private InputFiles() {}

  /**
   * A path as a file wrote it, with either kind of slash, from a folder.
   *
   * @throws InvalidPathException also for a network path, since Windows would log in to whatever
   *     machine a file's author chose as soon as the file is opened
   */
  public static Path named(Path folder, String written) {
    String path = written.replace('\\', '/');
    if (path.startsWith("//") || path.startsWith("/??/")) {
      throw new InvalidPathException(written, "it names another machine; write a relative one");
    }
    return folder.resolve(path);
  }

  /** Reads a text file. */
  public static Source source(Path file) {
    return source(file.toString(), textBytes(file));
  }

  /** Reads a text file without decoding it. */
  public static byte[] textBytes(Path file) {
    return bytes(file, MOST_TEXT_MEBIBYTES);
  }

  /** Decodes UTF-8, without any byte order mark, and with {@code \n} for every line break. */
  public static Source source(String name, byte[] content) {
    String text;
    try {
      text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException e) {
      throw notText(name);
    }
    if (text.indexOf('\0') >= 0) {
      throw notText(name);
    }
    String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
    return new Source(name, unmarked.replace("\r\n", "\n").replace('\r', '\n'));
  }

  /** Reads a whole file, or refuses one that is larger than the limit. */
  public static byte[] bytes(Path file, int mostMebibytes) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": this is a folder; name a file in it");
    }
    int most = mostMebibytes << 20;
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe has no size until it has been read.
      if (Files.size(file) <= most) {
        byte[] bytes = in.readNBytes(most + 1);
        if (bytes.length <= most) {
          return bytes;
        }
      }
      throw new InputException(
          file + ": the file is larger than the limit of " + mostMebibytes + " MiB");
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file");
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + cause(e));
    }
  }

  /** Why the file system refused, in words: some exceptions carry only a path. */
  public static String cause(IOException e) {
    return switch (e) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException missing -> "there is no " + missing.getFile();
      case FileAlreadyExistsException taken -> taken.getFile() + " is a file, not a folder";
      case FileSystemException other when other.getReason() != null -> other.getReason();
      default -> String.valueOf(e.getMessage());
    };
  }

  private static InputException notText(String file) {
    return new InputException(
        file + ": this is not UTF-8 text; if it was saved as UTF-16 or Latin-1, save it as UTF-8");
  }
}

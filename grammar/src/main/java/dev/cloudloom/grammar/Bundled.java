package dev.cloudloom.grammar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import java.util.Optional;

/** Reads the files that come with Cloudloom, each from beside a class. */
public final class Bundled {
  private Bundled() {}

  /** A text file that must be there. */
  public static String text(Class<?> beside, String name) {
    return new String(
        bytes(beside, name).orElseThrow(() -> new NoSuchElementException(name)), UTF_8);
  }

  public static Optional<byte[]> bytes(Class<?> beside, String name) {
    try (InputStream in = beside.getResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.cloudloom.export.bake;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What an animation can be written as. */
public enum Format {
  /** A numbered file for each frame. */
  SEQUENCE(".png", ".hdr"),
  /** A grid of frames, with their places and timing in two files beside it. */
  SHEET(".png"),
  GIF(".gif"),
  APNG(".apng", ".png");

  private final String endings;

  Format(String... endings) {
    this.endings = String.join(" ", endings);
  }

  /** The format that a file's name stands for when none is chosen. */
  public static Optional<Format> of(Path file) {
    return Stream.of(values()).filter(format -> format.fits(file)).findFirst();
  }

  public List<String> endings() {
    return List.of(endings.split(" "));
  }

  public boolean fits(Path file) {
    return endings().stream().anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

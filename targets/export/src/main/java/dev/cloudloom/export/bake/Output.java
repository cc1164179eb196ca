package dev.cloudloom.export.bake;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a bake goes.
 *
 * @param file with an ending that {@link Format#fits fits}
 * @param columns of a sheet; 0 leaves the choice open
 * @param source the graph's file, by which its earlier bakes are told from another graph's
 * @param force whether to replace edited files and other people's too, keeping a copy of each
 */
public record Output(Path file, Format format, int columns, @Nullable Path source, boolean force) {
  private static final Pattern LAST_HASHES = Pattern.compile("#+(?=[^#]*$)");
  private static final int FEWEST_DIGITS = 4;

  /** For a program that has no file. It may replace any graph's unchanged bake. */
  public Output(Path file, Format format, int columns) {
    this(file, format, columns, null, false);
  }

  /** The image files that a clip replaces or deletes. */
  public Stream<Path> pictures(Clip clip) {
    return format == Format.SEQUENCE
        ? Stream.concat(frames(clip), staleFrames(clip).stream().map(file::resolveSibling))
        : Stream.of(file);
  }

  Stream<Path> frames(Clip clip) {
    return IntStream.rangeClosed(clip.first(), clip.last())
        .mapToObj(number -> numbered(number, clip.frames()));
  }

  /** The names in the folder that a longer run to this name would have, and this one has not. */
  List<String> staleFrames(Clip clip) {
    Matcher hashes = LAST_HASHES.matcher(name());
    boolean marked = hashes.find();
    String before = marked ? name().substring(0, hashes.start()) : stem() + "_";
    String after = name().substring(marked ? hashes.end() : stem().length());
    Pattern numbered =
        Pattern.compile(Pattern.quote(before) + "0*(\\d{1,7})" + Pattern.quote(after));
    return Stream.ofNullable(folder().toAbsolutePath().toFile().list())
        .flatMap(Stream::of)
        .map(numbered::matcher)
        .filter(
            name -> name.matches() && isStale(name.group(), Integer.parseInt(name.group(1)), clip))
        .map(Matcher::group)
        .sorted()
        .toList();
  }

  /** A longer run may also have had more digits. */
  private boolean isStale(String name, int number, Clip clip) {
    return !(number < clip.frames() && numbered(number, clip.frames()).endsWith(name))
        && IntStream.of(10_000, 100_000, 1_000_000)
            .anyMatch(frames -> number < frames && numbered(number, frames).endsWith(name));
  }

  /** The digits depend on the whole animation, so that every range of it is named alike. */
  public Path numbered(int number, int frames) {
    Matcher hashes = LAST_HASHES.matcher(name());
    if (hashes.find()) {
      return file.resolveSibling(hashes.replaceFirst(padded(number, hashes.group().length())));
    }
    int digits = Math.max(FEWEST_DIGITS, Integer.toString(frames - 1).length());
    return file.resolveSibling(
        stem() + "_" + padded(number, digits) + name().substring(stem().length()));
  }

  private static String padded(int number, int digits) {
    String text = Integer.toString(number);
    return "0".repeat(Math.max(0, digits - text.length())) + text;
  }

  Path folder() {
    return file.resolveSibling("");
  }

  String name() {
    return String.valueOf(file.getFileName());
  }

  String stem() {
    return name().substring(0, name().lastIndexOf('.'));
  }
}

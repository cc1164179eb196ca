package dev.cloudloom.export.bake;

import dev.cloudloom.assets.ApngWriter;
import dev.cloudloom.assets.FrameWriter;
import dev.cloudloom.assets.GifWriter;
import dev.cloudloom.assets.Reel;
import dev.cloudloom.assets.Sheet;
import dev.cloudloom.assets.SheetWriter;
import dev.cloudloom.export.Drafts;
import dev.cloudloom.export.Export;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a bake goes.
 *
 * @param file with an ending that {@link Format#fits fits}
 * @param columns of a sheet; 0 leaves the choice open
 */
public record Output(Path file, Format format, int columns) {
  private static final Pattern LAST_HASHES = Pattern.compile("#+(?=[^#]*$)");
  private static final int FEWEST_DIGITS = 4;

  /** Refuses what cannot be written before it starts any file. */
  FrameWriter open(Clip clip, Drafts drafts) throws IOException {
    Reel reel = clip.reel();
    return switch (format) {
      case SEQUENCE ->
          (index, argb) -> {
            byte[] content = Still.of(file).encode(reel.width(), reel.height(), argb);
            return () -> {
              drafts.write(numbered(clip.first() + index, clip.frames()), content);
              drafts.publish();
            };
          };
      case SHEET -> {
        Sheet sheet = columns == 0 ? Sheet.of(reel) : new Sheet(reel, columns);
        Path json = file.resolveSibling(stem() + ".json");
        Path resource = file.resolveSibling(stem() + ".tres");
        Export.requireReplaceable(json);
        var data = new SheetData(sheet, name(), stem());
        byte[] frames = Export.update(resource, data.godot().getBytes(StandardCharsets.UTF_8));
        data.writeAseprite(drafts.open(json));
        drafts.write(resource, frames);
        yield new SheetWriter(drafts.open(file), sheet);
      }
      case GIF -> {
        GifWriter.requirePlayable(reel);
        yield new GifWriter(drafts.open(file), reel);
      }
      case APNG -> new ApngWriter(drafts.open(file), reel);
    };
  }

  /** The image files that a clip goes into. */
  public Stream<Path> pictures(Clip clip) {
    return format == Format.SEQUENCE
        ? IntStream.rangeClosed(clip.first(), clip.last())
            .mapToObj(number -> numbered(number, clip.frames()))
        : Stream.of(file);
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

  private String name() {
    return String.valueOf(file.getFileName());
  }

  private String stem() {
    return name().substring(0, name().lastIndexOf('.'));
  }
}

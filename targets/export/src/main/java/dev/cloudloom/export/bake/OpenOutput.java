package dev.cloudloom.export.bake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.assets.ApngWriter;
import dev.cloudloom.assets.FrameWriter;
import dev.cloudloom.assets.GifWriter;
import dev.cloudloom.assets.Reel;
import dev.cloudloom.assets.Sheet;
import dev.cloudloom.assets.SheetWriter;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.export.output.FrameFiles;
import dev.cloudloom.export.output.OutputFolder;
import dev.cloudloom.export.output.OutputOrigin;
import dev.cloudloom.export.output.OwnershipException;
import dev.cloudloom.export.output.StagedFiles;
import dev.cloudloom.export.output.WriteReport;
import dev.cloudloom.grammar.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * An {@link Output} that is open for writing.
 *
 * @param finish publishes what remains once the writer is closed, and gives notes for the user
 */
record OpenOutput(FrameWriter writer, Supplier<List<String>> finish) {
  /** Refuses what cannot be written, before anything has been drawn. */
  static OpenOutput open(Output output, Clip clip, StagedFiles staged) throws IOException {
    Reel reel = clip.reel();
    Frame.requireSize(reel.width(), reel.height());
    return switch (output.format()) {
      case SEQUENCE -> sequence(output, clip, staged);
      case SHEET -> sheet(output, reel, staged);
      case GIF -> {
        GifWriter.requirePlayable(reel);
        yield single(new GifWriter(staged.open(output.file()), reel), staged);
      }
      case APNG -> single(new ApngWriter(staged.open(output.file()), reel), staged);
    };
  }

  private static OpenOutput single(FrameWriter writer, StagedFiles staged) {
    return new OpenOutput(
        writer,
        () -> {
          staged.force();
          staged.publish();
          return List.of();
        });
  }

  private static OpenOutput sequence(Output output, Clip clip, StagedFiles staged) {
    staged.prepare(output.numbered(clip.last(), clip.frames()));
    output.frames(clip).filter(Files::exists).forEach(staged::prepare);
    var files = new FrameFiles(output.folder(), new OutputOrigin(output.source(), "frames", ""));
    Reel reel = clip.reel();
    return new OpenOutput(
        (index, argb) -> {
          byte[] content = StillFormat.of(output.file()).encode(reel.width(), reel.height(), argb);
          Path file = output.numbered(clip.first() + index, clip.frames());
          return () -> files.publish(String.valueOf(file.getFileName()), content, staged);
        },
        () -> files.finish(output.staleFrames(clip), output.force()));
  }

  private static OpenOutput sheet(Output output, Reel reel, StagedFiles staged) throws IOException {
    Sheet sheet = output.columns() == 0 ? Sheet.of(reel) : new Sheet(reel, output.columns());
    requireRowFits(sheet);
    var data = new SheetData(sheet, output.name(), output.stem());
    var folder = new OutputFolder(output.folder(), output.force());
    String json = output.stem() + ".json";
    String resource = output.stem() + ".tres";
    var origin = new OutputOrigin(output.source(), "sheet", output.name());
    folder.add(
        origin,
        new TreeMap<>(
            Map.of(json, data.aseprite().getBytes(UTF_8), resource, data.godot().getBytes(UTF_8))));
    WriteReport preview = folder.preview();
    // Kept beside a new sheet, the old rectangles would cut its frames in the wrong places.
    if (!preview.outdated().isEmpty()) {
      throw new OwnershipException(
          preview.outdated().stream()
              .map(
                  file ->
                      file
                          + ": this was edited, and the sheet's frames or their rate are no longer the same; move it away, or bake under another name")
              .toList());
    }
    preview.changed().forEach(staged::prepare);
    return new OpenOutput(
        new SheetWriter(staged.open(output.file()), sheet), () -> folder.write(staged).notes());
  }

  /** A whole row of frames is in memory at once. */
  private static void requireRowFits(Sheet sheet) {
    try {
      Frame.requireSize(sheet.width(), sheet.reel().height());
    } catch (InputException e) {
      throw new InputException(
          "a row of the sheet would be %sx%s pixels, and %s; use smaller frames or fewer columns"
              .formatted(sheet.width(), sheet.reel().height(), e.getMessage()));
    }
  }
}

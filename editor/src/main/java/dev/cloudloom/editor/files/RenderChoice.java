package dev.cloudloom.editor.files;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.export.OutputFiles;
import dev.cloudloom.export.bake.Bake;
import dev.cloudloom.export.bake.Clip;
import dev.cloudloom.export.bake.Format;
import dev.cloudloom.export.bake.Output;
import dev.cloudloom.export.bake.Panorama;
import dev.cloudloom.export.bake.StillFormat;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pictures of a graph, as {@code cloudloom render} makes them.
 *
 * @param frames how many an animation has; a single picture ignores it, and {@code fps}
 */
public record RenderChoice(
    Product product, Path file, int width, int height, double time, int frames, double fps) {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  public enum Product {
    PICTURE("Picture", null),
    PANORAMA("Panorama", null),
    SHEET("Sprite sheet", Format.SHEET),
    SEQUENCE("Frames", Format.SEQUENCE),
    GIF("GIF", Format.GIF),
    APNG("APNG", Format.APNG);

    private final String title;
    private final @Nullable Format format;

    Product(String title, @Nullable Format format) {
      this.title = title;
      this.format = format;
    }

    public String title() {
      return title;
    }

    public boolean isAnimated() {
      return format != null;
    }

    /** What its file's name may end in, the usual first. */
    public List<String> endings() {
      return format == null
          ? List.of(".png", ".hdr")
          : this == GIF ? List.of(".gif") : this == APNG ? Format.APNG.endings() : List.of(".png");
    }
  }

  /** Throws {@link InputException} for what cannot be drawn or written. */
  public RenderChoice {
    Frame.requireSize(width, height);
    if (product.endings().stream().noneMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith)) {
      throw new InputException(
          "the file's name must end in " + String.join(" or ", product.endings()));
    }
  }

  /** The pictures that it would write. */
  public List<Path> files() {
    return product == Product.SEQUENCE
        ? IntStream.range(0, frames)
            .mapToObj(frame -> new Output(file, Format.SEQUENCE, 0).numbered(frame, frames))
            .toList()
        : List.of(file);
  }

  /**
   * Draws and writes. An interrupt ends an animation, with a {@code CancellationException}.
   *
   * @param source the graph's file
   * @param force whether to replace a sheet's data files even if edited or another graph's
   * @param progress hears how many frames are done
   * @return what the user should know of files that were kept or copied
   */
  public List<String> render(
      Program program, Settings changes, Path source, boolean force, IntConsumer progress) {
    Frame start = Frame.of(program).withSize(width, height).withTime(time).with(changes);
    if (product.format != null) {
      return new Bake(program, Engine.CPU, THREADS)
          .run(
              Clip.of(start, frames, fps),
              new Output(file, product.format, 0, source, force),
              progress);
    }
    OutputFiles.write(file, () -> draw(program, start));
    return List.of();
  }

  private byte[] draw(Program program, Frame frame) {
    Program drawn = product == Product.PANORAMA ? Panorama.of(program, width, height) : program;
    byte[] content = StillFormat.of(file).render(drawn, Engine.CPU, THREADS, frame);
    if (Thread.interrupted()) {
      throw new CancellationException();
    }
    return content;
  }
}

package dev.cloudloom.cli;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of the commands that draw. */
final class FrameOptions {

  private static final int MOST_THREADS = 1024;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      converter = SizeReader.class,
      description = "The picture's size in pixels. Default: the graph's preview size.")
  @Nullable PictureSize size;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = ThreadsReader.class,
      description = "How many threads draw. Default: one for each processor.")
  int threads = Runtime.getRuntime().availableProcessors();

  /** The program's preview at the size asked for. */
  Frame frame(Program program) {
    Frame frame = Frame.of(program);
    return size == null ? frame : frame.withSize(size.width(), size.height());
  }

  record PictureSize(int width, int height) {}

  static final class SizeReader implements ITypeConverter<PictureSize> {
    @Override
    public PictureSize convert(String text) {
      Matcher sides = Pattern.compile("(\\d{1,9})[xX×](\\d{1,9})").matcher(text);
      if (!sides.matches()) {
        throw new TypeConversionException("`" + text + "` is not a size like 512x288");
      }
      int width = Integer.parseInt(sides.group(1));
      int height = Integer.parseInt(sides.group(2));
      try {
        Frame.requireSize(width, height);
      } catch (InputException e) {
        throw new TypeConversionException(e.diagnostics().getFirst().message());
      }
      return new PictureSize(width, height);
    }
  }

  static final class ThreadsReader implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      int threads = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
      if (threads < 1 || threads > MOST_THREADS) {
        throw new TypeConversionException(
            "`" + text + "` is not a whole number from 1 to " + MOST_THREADS);
      }
      return threads;
    }
  }
}

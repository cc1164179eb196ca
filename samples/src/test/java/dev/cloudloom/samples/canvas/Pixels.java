package dev.cloudloom.samples.canvas;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A picture, and measurements of it. Two are equal when all their pixels are. */
record Pixels(Texture texture) {
  /** A test of the pixel at a column and row. */
  interface Where {
    boolean holds(int x, int y);
  }

  static Pixels read(String file) {
    return new Pixels(new AssetFiles().image(file, InputFiles.bytes(Path.of(file), 8)));
  }

  int width() {
    return texture.width();
  }

  int height() {
    return texture.height();
  }

  /** Zero outside the picture. */
  int argb(int x, int y) {
    return x < 0 || y < 0 || x >= width() || y >= height() ? 0 : texture.argb(y * width() + x);
  }

  int alpha(int x, int y) {
    return argb(x, y) >>> 24;
  }

  Set<Integer> colors() {
    return Arrays.stream(texture.argb()).boxed().collect(Collectors.toSet());
  }

  IntSummaryStatistics alphas() {
    return Arrays.stream(texture.argb()).map(argb -> argb >>> 24).summaryStatistics();
  }

  long count(Where where) {
    return offsets(where).count();
  }

  long count(int argb) {
    return count((x, y) -> argb(x, y) == argb);
  }

  double share(Where where) {
    return (double) count(where) / (width() * height());
  }

  /** The share of pixels that are the same in another picture. */
  double agreement(Pixels other) {
    return share((x, y) -> argb(x, y) == other.argb(x, y));
  }

  IntSummaryStatistics columns(Where where) {
    return offsets(where).map(offset -> offset % width()).summaryStatistics();
  }

  IntSummaryStatistics rows(Where where) {
    return offsets(where).map(offset -> offset / width()).summaryStatistics();
  }

  boolean isDrawn(int x, int y) {
    return alpha(x, y) > 0;
  }

  boolean isOnBorder(int x, int y) {
    return x == 0 || y == 0 || x == width() - 1 || y == height() - 1;
  }

  static int extent(IntSummaryStatistics places) {
    return places.getMax() - places.getMin() + 1;
  }

  private IntStream offsets(Where where) {
    return IntStream.range(0, width() * height())
        .filter(offset -> where.holds(offset % width(), offset / width()));
  }
}

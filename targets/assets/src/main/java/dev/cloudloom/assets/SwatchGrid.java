package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the swatches in a picture of a palette, and keeps one pixel of each.
 *
 * <p>Each axis is cut into bands of equal lines of pixels. The bands' widths give the size of a
 * swatch: a band that is twice as wide holds the same colour twice. Thin bands of one colour
 * between all the others are grid lines.
 */
final class SwatchGrid {
  /** A band this wide is no accident. */
  private static final int WIDE = 4;

  /** Neighbouring columns, or rows, that are all alike. */
  private record Band(int start, int size) {}

  private SwatchGrid() {}

  /**
   * The image itself if it has one pixel a colour.
   *
   * @throws InputException if it has swatches that can be counted in more than one way
   */
  static Texture read(String name, Texture image) {
    int width = image.width();
    int height = image.height();
    if (width == 1 || height == 1) {
      return image;
    }
    List<Band> columns = bands(width, height, (x, y) -> image.argb(y * width + x));
    List<Band> rows = bands(height, width, (y, x) -> image.argb(y * width + x));
    if (!isEnlarged(columns) || !isEnlarged(rows)) {
      return image;
    }
    double across = swatchSize(columns);
    double down = swatchSize(rows);
    if (across == 0 || down == 0) {
      throw ambiguous(name, "its swatches differ in size, or have blurred edges");
    } else if (mayRepeat(columns, across, down) || mayRepeat(rows, down, across)) {
      throw ambiguous(
          name,
          "each patch of %sx%s pixels may be one swatch, or several square ones of one colour"
              .formatted(Math.round(across), Math.round(down)));
    }
    int[] xs = starts(columns, across);
    int[] ys = starts(rows, down);
    int[] colors = new int[xs.length * ys.length];
    Arrays.setAll(colors, i -> image.argb(ys[i / xs.length] * width + xs[i % xs.length]));
    return new Texture(xs.length, ys.length, 1, colors);
  }

  /**
   * The bands along one axis, without any grid lines.
   *
   * @param pixel takes the number of a line, then a place along it
   */
  private static List<Band> bands(int lines, int length, IntBinaryOperator pixel) {
    List<Band> bands = new ArrayList<>();
    for (int start = 0, line = 1; line <= lines; line++) {
      if (line == lines || !areEqual(start, line, length, pixel)) {
        bands.add(new Band(start, line - start));
        start = line;
      }
    }
    for (int first = 0; first < 2 && bands.size() > 2; first++) {
      List<Band> gaps = everyOther(bands, first);
      List<Band> swatches = everyOther(bands, 1 - first);
      int color = pixel.applyAsInt(gaps.getFirst().start(), 0);
      int narrowest = sizes(swatches).min().orElseThrow();
      if (narrowest >= WIDE
          && sizes(gaps).allMatch(size -> 2 * size < narrowest)
          && gaps.stream().allMatch(gap -> isFilled(gap.start(), length, pixel, color))) {
        return swatches;
      }
    }
    return bands;
  }

  private static boolean areEqual(int a, int b, int length, IntBinaryOperator pixel) {
    return IntStream.range(0, length)
        .allMatch(i -> pixel.applyAsInt(a, i) == pixel.applyAsInt(b, i));
  }

  private static boolean isFilled(int line, int length, IntBinaryOperator pixel, int color) {
    return IntStream.range(0, length).allMatch(i -> pixel.applyAsInt(line, i) == color);
  }

  private static List<Band> everyOther(List<Band> bands, int first) {
    return IntStream.iterate(first, i -> i < bands.size(), i -> i + 2)
        .mapToObj(bands::get)
        .toList();
  }

  /** Whether no band is a single line, or the few that are lie among much wider ones. */
  private static boolean isEnlarged(List<Band> bands) {
    int[] wide = sizes(bands).filter(size -> size >= WIDE).toArray();
    return sizes(bands).allMatch(size -> size > 1)
        || (wide.length > 1 && 4 * IntStream.of(wide).sum() >= 3 * sizes(bands).sum());
  }

  /**
   * The size that goes into every band a whole number of times, or 0 if there is none. It is a
   * fraction when the picture was enlarged by one, so that swatches differ by a pixel.
   */
  private static double swatchSize(List<Band> bands) {
    int exact = sizes(bands).reduce(0, SwatchGrid::commonDivisor);
    int narrowest = sizes(bands).min().orElseThrow();
    if (exact > 1 || narrowest == 1) {
      return exact > 1 ? exact : 0;
    }
    double guess = narrowest + 0.5;
    double size = (double) sizes(bands).sum() / sizes(bands).map(band -> count(band, guess)).sum();
    return sizes(bands).allMatch(band -> Math.abs(band - count(band, size) * size) < 1) ? size : 0;
  }

  /** Whether squares would fit too, and would number the colours along this axis otherwise. */
  private static boolean mayRepeat(List<Band> bands, double along, double other) {
    return bands.size() > 1 && along > other && along % other == 0;
  }

  /** A line through each swatch. */
  private static int[] starts(List<Band> bands, double size) {
    return bands.stream()
        .flatMapToInt(band -> IntStream.generate(band::start).limit(count(band.size(), size)))
        .toArray();
  }

  private static int count(int band, double size) {
    return (int) Math.round(band / size);
  }

  private static IntStream sizes(List<Band> bands) {
    return bands.stream().mapToInt(Band::size);
  }

  private static int commonDivisor(int a, int b) {
    return b == 0 ? a : commonDivisor(b, a % b);
  }

  private static InputException ambiguous(String name, String why) {
    return new InputException(
        name
            + ": the colours of this palette cannot be counted, since "
            + why
            + "; save it with one pixel a colour, or as a .gpl or .hex file");
  }
}

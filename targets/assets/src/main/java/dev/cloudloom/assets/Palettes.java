package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/** What all palettes share: one pixel a colour, one row a palette, and repeated colours kept. */
final class Palettes {
  /** The widest texture that every OpenGL 3.3 driver must take. */
  private static final int MOST_COLORS = 1024;

  private static final int MOST_ROWS = 256;

  /** Smaller squares are more likely colours repeated on purpose than an enlarged image. */
  private static final int SMALLEST_SWATCH = 4;

  private Palettes() {}

  static int argb(int red, int green, int blue, int alpha) {
    return (alpha << 24) | (red << 16) | (green << 8) | blue;
  }

  static Texture ofRow(String name, List<Integer> colors) {
    if (colors.isEmpty()) {
      throw new InputException(name + ": this palette has no colours");
    }
    return new Texture(colors.size(), 1, 1, colors.stream().mapToInt(Integer::intValue).toArray());
  }

  /** Shrinks an image that is a grid of one-coloured squares to a pixel a square. */
  static Texture ofSwatches(Texture image) {
    int side = swatchSide(image);
    if (side < SMALLEST_SWATCH) {
      return image;
    }
    int width = image.width() / side;
    int[] colors = new int[width * (image.height() / side)];
    for (int i = 0; i < colors.length; i++) {
      colors[i] = image.argb((i / width * image.width() + i % width) * side);
    }
    return new Texture(width, colors.length / width, 1, colors);
  }

  static Texture withinLimits(String name, Texture palette) {
    if (palette.width() > MOST_COLORS || palette.height() > MOST_ROWS) {
      throw new InputException(
          name
              + ": at "
              + palette.width()
              + "x"
              + palette.height()
              + " colours this is too large for a palette, which has at most "
              + MOST_COLORS
              + " in a row and "
              + MOST_ROWS
              + " rows");
    }
    return palette;
  }

  /** The largest number that divides the image's sides and every place where the colour changes. */
  private static int swatchSide(Texture image) {
    int width = image.width();
    int side = commonDivisor(width, image.height());
    for (int y = 0; y < image.height() && side >= SMALLEST_SWATCH; y++) {
      for (int x = 0; x < width; x++) {
        int at = y * width + x;
        if (x > 0 && image.argb(at) != image.argb(at - 1)) {
          side = commonDivisor(side, x);
        }
        if (y > 0 && image.argb(at) != image.argb(at - width)) {
          side = commonDivisor(side, y);
        }
      }
    }
    return side;
  }

  private static int commonDivisor(int a, int b) {
    return b == 0 ? a : commonDivisor(b, a % b);
  }
}

package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/** What all palettes share: one pixel a colour, one row a palette, and repeated colours kept. */
final class Palettes {
  /** The widest texture that every OpenGL 3.3 driver must take. */
  private static final int MOST_COLORS = 1024;

  private static final int MOST_ROWS = 256;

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
}

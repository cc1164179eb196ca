package dev.cloudloom.assets;

import dev.cloudloom.grammar.InputException;

/** Where each frame lies on a sprite sheet: left to right, then down, with no gaps. */
public record Sheet(Reel reel, int columns) {
  /** The largest texture that Godot and desktop GPUs take. */
  private static final int LONGEST_SIDE = 16384;

  public Sheet {
    long width = (long) columns * reel.width();
    long height = (long) Math.ceilDiv(reel.frames(), columns) * reel.height();
    if (Math.max(width, height) > LONGEST_SIDE) {
      throw new InputException(
          "the sheet would be "
              + width
              + "x"
              + height
              + " pixels, and a texture has at most "
              + LONGEST_SIDE
              + " a side; use fewer or smaller frames, or another number of columns");
    }
  }

  /** About as many columns as rows, unless only another grid fits a texture. */
  public static Sheet of(Reel reel) {
    int square = (int) Math.ceil(Math.sqrt(reel.frames()));
    int fewest = Math.ceilDiv(reel.frames(), Math.max(1, LONGEST_SIDE / reel.height()));
    int most = Math.max(1, LONGEST_SIDE / reel.width());
    return new Sheet(reel, Math.min(Math.max(square, fewest), most));
  }

  public int width() {
    return columns * reel.width();
  }

  public int height() {
    return Math.ceilDiv(reel.frames(), columns) * reel.height();
  }

  public int left(int index) {
    return index % columns * reel.width();
  }

  public int top(int index) {
    return index / columns * reel.height();
  }
}

package dev.cloudloom.compiler.ir;

import java.util.Arrays;

/** Pixels as stored: 8-bit ARGB with straight alpha, row after row from the top, slice by slice. */
public final class Texture implements Setting {
  public static final Texture WHITE = new Texture(1, 1, 1, new int[] {-1});

  private final int width;
  private final int height;
  private final int depth;
  private final int[] argb;

  /** A 2D texture has a depth of 1. */
  public Texture(int width, int height, int depth, int[] argb) {
    if (width < 1 || height < 1 || depth < 1 || (long) width * height * depth != argb.length) {
      throw new IllegalArgumentException(
          argb.length + " pixels for " + width + "x" + height + "x" + depth);
    }
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.argb = argb.clone();
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public int depth() {
    return depth;
  }

  /** The pixel at {@code (z * height + y) * width + x}. */
  public int argb(int offset) {
    return argb[offset];
  }

  /** A copy of all the pixels. */
  public int[] argb() {
    return argb.clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Texture that
        && width == that.width
        && height == that.height
        && Arrays.equals(argb, that.argb);
  }

  @Override
  public int hashCode() {
    return 31 * width + argb.length;
  }

  @Override
  public String toString() {
    return "texture " + width + "x" + height + "x" + depth;
  }
}

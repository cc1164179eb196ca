package dev.cloudloom.render;

/** A drawn frame: 8-bit sRGB as ARGB ints with straight alpha, row after row from the top. */
public final class Picture {
  private final int width;
  private final int height;
  private final int[] argb;

  /** A picture with every pixel 0. */
  public Picture(int width, int height) {
    this.width = width;
    this.height = height;
    this.argb = new int[Math.multiplyExact(width, height)];
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** The pixels themselves, not a copy. */
  public int[] argb() {
    return argb;
  }

  public int argb(int x, int y) {
    return argb[y * width + x];
  }
}

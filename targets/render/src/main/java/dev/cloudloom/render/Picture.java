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

  /** A pixel from numbers, rounded to bytes as a frame buffer does. */
  public static int pack(float red, float green, float blue, float alpha) {
    return toByte(alpha) << 24 | toByte(red) << 16 | toByte(green) << 8 | toByte(blue);
  }

  private static int toByte(float value) {
    return Math.round(Math.clamp(value, 0f, 1f) * 255);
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

package dev.cloudloom.compiler.ir;

import java.util.Arrays;

/**
 * The levels of a flat image, each half the last, down to one pixel. In an image of {@code n}
 * pixels, level {@code k} starts at {@code 2 * (n - (n >> k))}: that leaves gaps, but needs no sum.
 */
final class Mipmaps {
  private Mipmaps() {}

  static int count(int width, int height) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height));
  }

  static int start(int pixels, int level) {
    return 2 * (pixels - (pixels >> level));
  }

  static int side(int full, int level) {
    return Math.max(full >> level, 1);
  }

  /** All the levels, the image itself first. A pixel is the rounded mean of four in the last. */
  static int[] of(int width, int height, int[] argb) {
    int[] all = Arrays.copyOf(argb, 2 * argb.length);
    for (int level = 1; level < count(width, height); level++) {
      int from = start(argb.length, level - 1);
      int to = start(argb.length, level);
      int columns = side(width, level - 1);
      int right = columns > 1 ? 1 : 0;
      int down = side(height, level - 1) > 1 ? columns : 0;
      for (int y = 0; y < side(height, level); y++) {
        for (int x = 0; x < side(width, level); x++) {
          int at = from + 2 * (y * columns + x);
          all[to++] = mean(all[at], all[at + right], all[at + down], all[at + down + right]);
        }
      }
    }
    return all;
  }

  private static int mean(int a, int b, int c, int d) {
    int mean = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      int sum =
          ((a >>> shift) & 255)
              + ((b >>> shift) & 255)
              + ((c >>> shift) & 255)
              + ((d >>> shift) & 255);
      mean |= ((sum + 2) / 4) << shift;
    }
    return mean;
  }
}

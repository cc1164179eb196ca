package dev.cloudloom.compiler.ir;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The levels of a flat image, each half the last, down to one pixel. In an image of {@code n}
 * pixels, level {@code k} starts at {@code 2 * (n - (n >> k))}: that leaves gaps, but needs no sum.
 */
final class Mipmaps {
  /** An eighth of an 8-bit step, so that a mean halfway between two steps always rounds up. */
  private static final float NUDGE = 1 / (8 * 255f);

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
  static byte[] of(int width, int height, ImageFormat format, int channels, byte[] image) {
    ByteBuffer all =
        ByteBuffer.wrap(Arrays.copyOf(image, 2 * image.length)).order(ByteOrder.LITTLE_ENDIAN);
    for (int level = 1; level < count(width, height); level++) {
      int from = start(width * height, level - 1);
      int to = channels * start(width * height, level);
      int columns = side(width, level - 1);
      int right = columns > 1 ? channels : 0;
      int down = side(height, level - 1) > 1 ? channels * columns : 0;
      for (int y = 0; y < side(height, level); y++) {
        for (int x = 0; x < side(width, level); x++) {
          for (int channel = 0; channel < channels; channel++) {
            int at = channels * (from + 2 * (y * columns + x)) + channel;
            float top = format.get(all, at) + format.get(all, at + right);
            float bottom = format.get(all, at + down) + format.get(all, at + down + right);
            format.put(all, to++, (top + bottom) / 4 + (format == ImageFormat.BYTE ? NUDGE : 0));
          }
        }
      }
    }
    return all.array();
  }
}

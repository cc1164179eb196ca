package dev.cloudloom.compiler.ir;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Gives the clear pixels around a picture's shapes the colour of the nearest visible pixel.
 *
 * <p>A linear filter blends colour and alpha separately, so the colour of a clear pixel shows at
 * the edge of a shape. Paint programs usually save it as black, which leaves a dark fringe.
 * Weighting by alpha in the shader would also cure that, but takes four reads in place of one.
 */
public final class AlphaBleed {
  /** In pixels: enough for a cubic filter and for two levels of mipmaps. */
  private static final int REACH = 4;

  /** Clear pixels whose channels are all this near a visible neighbour's continue the picture. */
  private static final int NEAR = 48;

  private static final int RGB = 0xffffff;

  private final int width;
  private final int height;
  private final int[] argb;
  private final boolean repeats;

  /** Gives one pixel another's colour, and leaves its alpha. */
  private interface ColorCopy {
    void copy(int from, int to);
  }

  private AlphaBleed(int width, int height, int[] argb, boolean repeats) {
    this.width = width;
    this.height = height;
    this.argb = argb;
    this.repeats = repeats;
  }

  /** A new copy of a picture with straight alpha. */
  public static int[] apply(int width, int height, int[] argb) {
    int[] bled = argb.clone();
    new AlphaBleed(width, height, argb, false).spread((from, to) -> bled[to] = bled[from] & RGB);
    return bled;
  }

  /** The same for a flat texture, whose opposite edges are neighbours if it {@code repeats}. */
  public static Texture apply(Texture image, boolean repeats) {
    if (image.channels() < 4) {
      return image;
    }
    int[] argb = image.convertedTo(ImageFormat.BYTE).argb();
    byte[] bytes = image.bytes(0, 1);
    int size = image.format().bytes();
    new AlphaBleed(image.width(), image.height(), argb, repeats)
        .spread(
            (from, to) -> System.arraycopy(bytes, 4 * size * from, bytes, 4 * size * to, 3 * size));
    return new Texture(image.width(), image.height(), 1, image.format(), 4, bytes);
  }

  /** Colours one ring of clear pixels after another, unless the picture is best left alone. */
  private void spread(ColorCopy colors) {
    int[] ring = border();
    if (isBled(ring)) {
      return;
    }
    BitSet done = new BitSet(argb.length);
    for (int pixel : ring) {
      colors.copy(mostOpaqueNeighbour(pixel), pixel);
      done.set(pixel);
    }
    for (int distance = 1; distance < REACH; distance++) {
      IntStream.Builder next = IntStream.builder();
      for (int pixel : ring) {
        for (int other : neighbours(pixel)) {
          if (alpha(other) == 0 && !done.get(other)) {
            colors.copy(pixel, other);
            done.set(other);
            next.add(other);
          }
        }
      }
      ring = next.build().toArray();
    }
  }

  /** The clear pixels that have a visible one beside, above or below them. */
  private int[] border() {
    IntStream.Builder border = IntStream.builder();
    for (int y = 0; y < height; y++) {
      addBorder(y, border);
    }
    return border.build().toArray();
  }

  private void addBorder(int y, IntStream.Builder border) {
    int row = y * width;
    int above = along(y - 1, height) * width;
    int below = along(y + 1, height) * width;
    int left = argb[row + along(-1, width)];
    for (int x = 0; x < width; x++) {
      int pixel = argb[row + x];
      if (pixel >>> 24 == 0) {
        int right = argb[row + (x + 1 < width ? x + 1 : along(width, width))];
        if ((left | right | argb[above + x] | argb[below + x]) >>> 24 != 0) {
          border.add(row + x);
        }
      }
      left = pixel;
    }
  }

  /** Whether the border already carries the picture on, and is no backdrop of one colour. */
  private boolean isBled(int[] border) {
    return Arrays.stream(border).anyMatch(pixel -> argb[pixel] != argb[border[0]])
        && Arrays.stream(border).allMatch(this::isLikeANeighbour);
  }

  private boolean isLikeANeighbour(int pixel) {
    return Arrays.stream(neighbours(pixel))
        .anyMatch(other -> alpha(other) > 0 && difference(argb[pixel], argb[other]) <= NEAR);
  }

  private static int difference(int a, int b) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += Byte.SIZE) {
      most = Math.max(most, Math.abs((a >> shift & 255) - (b >> shift & 255)));
    }
    return most;
  }

  private int mostOpaqueNeighbour(int pixel) {
    int best = pixel;
    for (int other : neighbours(pixel)) {
      best = alpha(other) > alpha(best) ? other : best;
    }
    return best;
  }

  /** Left, right, above and below. Past an edge that does not repeat, the pixel itself. */
  private int[] neighbours(int pixel) {
    int y = pixel / width;
    int row = y * width;
    int x = pixel - row;
    return new int[] {
      row + along(x - 1, width),
      row + along(x + 1, width),
      along(y - 1, height) * width + x,
      along(y + 1, height) * width + x
    };
  }

  private int along(int place, int length) {
    return place >= 0 && place < length
        ? place
        : repeats ? Math.floorMod(place, length) : Math.clamp(place, 0, length - 1);
  }

  private int alpha(int pixel) {
    return argb[pixel] >>> 24;
  }
}

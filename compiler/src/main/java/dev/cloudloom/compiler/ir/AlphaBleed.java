package dev.cloudloom.compiler.ir;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Gives the clear pixels around a picture's shapes the colour of the nearest visible pixel.
 *
 * <p>A linear filter blends colour and alpha separately, so the colour of a clear pixel shows at
 * the edge of a shape. Paint programs usually save it as black, which leaves a dark fringe.
 * Weighting by alpha in the shader would also cure that, but takes four reads in place of one.
 */
public final class AlphaBleed {
  /** In pixels: enough for a cubic filter, and for the first three mipmaps. */
  private static final int REACH = 8;

  /** Clear pixels whose channels are all this near a visible neighbour's continue the picture. */
  private static final int NEAR = 48;

  private static final int RGB = 0xffffff;

  private final int width;
  private final int height;
  private final int[] argb;
  private final boolean repeats;

  private AlphaBleed(int width, int height, int[] argb, boolean repeats) {
    this.width = width;
    this.height = height;
    this.argb = argb;
    this.repeats = repeats;
  }

  /** The pixels of a picture with straight alpha. The array itself if none needs changing. */
  public static int[] apply(int width, int height, int[] argb) {
    int[] origins = new AlphaBleed(width, height, argb, false).origins();
    if (origins.length == 0) {
      return argb;
    }
    Arrays.setAll(origins, i -> (argb[i] & ~RGB) | (argb[origins[i]] & RGB));
    return origins;
  }

  /** The same for a flat texture, whose opposite edges are neighbours if it {@code repeats}. */
  public static Texture apply(Texture image, boolean repeats) {
    if (image.channels() < 4) {
      return image;
    }
    int[] argb = image.convertedTo(ImageFormat.BYTE).argb();
    int[] origins = new AlphaBleed(image.width(), image.height(), argb, repeats).origins();
    if (origins.length == 0) {
      return image;
    }
    byte[] bytes = image.bytes(0, 1);
    int size = image.format().bytes();
    for (int i = 0; i < origins.length; i++) {
      System.arraycopy(bytes, 4 * size * origins[i], bytes, 4 * size * i, 3 * size);
    }
    return new Texture(image.width(), image.height(), 1, image.format(), 4, bytes);
  }

  /** For each pixel, the one whose colour it takes. Empty if the picture is best left alone. */
  private int[] origins() {
    int[] border = border();
    if (border.length == 0 || isBled(border)) {
      return new int[0];
    }
    int[] origins = new int[argb.length];
    Arrays.setAll(origins, i -> i);
    int[] ring = border;
    for (int pixel : border) {
      origins[pixel] = mostOpaqueNeighbour(pixel);
    }
    for (int distance = 1; distance < REACH; distance++) {
      IntStream.Builder next = IntStream.builder();
      for (int pixel : ring) {
        for (int side = 0; side < 4; side++) {
          int other = neighbour(pixel, side);
          if (alpha(other) == 0 && origins[other] == other) {
            origins[other] = origins[pixel];
            next.add(other);
          }
        }
      }
      ring = next.build().toArray();
    }
    return origins;
  }

  /** The clear pixels that have a visible one beside, above or below them. */
  private int[] border() {
    IntStream.Builder border = IntStream.builder();
    for (int y = 0; y < height; y++) {
      int row = y * width;
      int above = along(y - 1, height) * width;
      int below = along(y + 1, height) * width;
      for (int x = 0; x < width; x++) {
        if (alpha(row + x) == 0
            && (alpha(above + x)
                    | alpha(below + x)
                    | alpha(row + along(x - 1, width))
                    | alpha(row + along(x + 1, width)))
                != 0) {
          border.add(row + x);
        }
      }
    }
    return border.build().toArray();
  }

  /** Whether the border already carries the picture on, and is no backdrop of one colour. */
  private boolean isBled(int[] border) {
    return Arrays.stream(border).anyMatch(pixel -> argb[pixel] != argb[border[0]])
        && Arrays.stream(border).allMatch(this::isLikeANeighbour);
  }

  private boolean isLikeANeighbour(int pixel) {
    return IntStream.range(0, 4)
        .map(side -> neighbour(pixel, side))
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
    for (int side = 0; side < 4; side++) {
      int other = neighbour(pixel, side);
      best = alpha(other) > alpha(best) ? other : best;
    }
    return best;
  }

  /** The pixel to the left, right, top or bottom; past an edge that does not repeat, itself. */
  private int neighbour(int pixel, int side) {
    int x = pixel % width;
    int y = pixel / width;
    int step = side % 2 == 0 ? -1 : 1;
    return side < 2 ? y * width + along(x + step, width) : along(y + step, height) * width + x;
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

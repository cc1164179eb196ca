package dev.cloudloom.nodes;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Random;
import javax.imageio.ImageIO;

/**
 * Makes the library's blue noise by Ulichney's method: dots are ranked in the order in which they
 * fill the largest gap. Crowding is counted in integers, so every machine makes the same tile.
 */
final class VoidAndCluster {
  static final int SIDE = 64;
  private static final int AREA = SIDE * SIDE;
  private static final double SIGMA = 1.7;
  private static final long[] WEIGHTS = weights();

  private final boolean[] dots = new boolean[AREA];
  private final long[] crowding = new long[AREA];

  private VoidAndCluster() {}

  /** Writes the tile to the PNG file that the argument names. */
  public static void main(String[] arguments) throws IOException {
    ImageIO.write(tile(), "png", new File(arguments[0]));
  }

  /** A grey picture that has each of the 256 levels equally often. */
  static BufferedImage tile() {
    int seeds = AREA / 10;
    int[] ranks = new int[AREA];
    VoidAndCluster thinning = evenlySpread(seeds);
    for (int rank = seeds - 1; rank >= 0; rank--) {
      ranks[thinning.flip(thinning.tightestCluster())] = rank;
    }
    // The weights sum to a constant, so past half-way the largest void is still the right choice.
    VoidAndCluster filling = evenlySpread(seeds);
    for (int rank = seeds; rank < AREA; rank++) {
      ranks[filling.flip(filling.largestVoid())] = rank;
    }
    BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < AREA; i++) {
      image.setRGB(i % SIDE, i / SIDE, ranks[i] * 256 / AREA * 0x010101);
    }
    return image;
  }

  private static VoidAndCluster evenlySpread(int count) {
    VoidAndCluster pattern = new VoidAndCluster();
    Random random = new Random(1993);
    for (int placed = 0; placed < count; ) {
      int at = random.nextInt(AREA);
      if (!pattern.dots[at]) {
        pattern.flip(at);
        placed++;
      }
    }
    int taken;
    do {
      taken = pattern.flip(pattern.tightestCluster());
    } while (pattern.flip(pattern.largestVoid()) != taken);
    return pattern;
  }

  private int tightestCluster() {
    return extreme(true, 1);
  }

  private int largestVoid() {
    return extreme(false, -1);
  }

  private int extreme(boolean dot, int sign) {
    int best = -1;
    for (int i = 0; i < AREA; i++) {
      if (dots[i] == dot && (best < 0 || sign * crowding[i] > sign * crowding[best])) {
        best = i;
      }
    }
    return best;
  }

  private int flip(int at) {
    dots[at] = !dots[at];
    int sign = dots[at] ? 1 : -1;
    for (int i = 0; i < AREA; i++) {
      int x = Math.floorMod(i - at, SIDE);
      int y = Math.floorMod(i / SIDE - at / SIDE, SIDE);
      crowding[i] += sign * WEIGHTS[y * SIDE + x];
    }
    return at;
  }

  /** A Gaussian of each offset, the short way round the tile. */
  private static long[] weights() {
    long[] weights = new long[AREA];
    for (int i = 0; i < AREA; i++) {
      int x = Math.min(i % SIDE, SIDE - i % SIDE);
      int y = Math.min(i / SIDE, SIDE - i / SIDE);
      weights[i] = (long) (0x1p56 * StrictMath.exp(-(x * x + y * y) / (2 * SIGMA * SIGMA)));
    }
    return weights;
  }
}

package dev.cloudloom.importer.texture;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.importer.material.Section;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The grey levels of a {@code NoiseTexture2D} or {@code NoiseTexture3D}, from 0 to 255. */
final class NoiseImage {
  private final int width;
  private final int height;
  private final int depth;
  private final int[] levels;

  private NoiseImage(int width, int height, int depth, int[] levels) {
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.levels = levels;
  }

  static NoiseImage of(Section texture, FractalNoise noise, int width, int height, int depth) {
    boolean seamless = texture.flag("seamless", false);
    float skirt = (float) Math.clamp(texture.number("seamless_blend_skirt", 0.1), 0, 1);
    IntUnaryOperator padded = side -> seamless ? side + Math.max(1, (int) (side * skirt)) : side;
    // In the plane every slice is alike, so a second one would not change the range.
    int slices = depth > 1 || texture.flag("in_3d_space", false) ? padded.applyAsInt(depth) : 1;
    NoiseImage image =
        sampled(texture, noise, padded.applyAsInt(width), padded.applyAsInt(height), slices);
    return seamless ? image.wrapped(0, width).wrapped(1, height).wrapped(2, depth) : image;
  }

  private static NoiseImage sampled(
      Section texture, FractalNoise noise, int width, int height, int depth) {
    float[] values = new float[width * height * depth];
    IntStream.range(0, height * depth)
        .parallel()
        .forEach(row -> noise.fillRow(width, row % height, row / height, values, row * width));
    DoubleSummaryStatistics range =
        IntStream.range(0, values.length).mapToDouble(i -> values[i]).summaryStatistics();
    boolean normalized = texture.flag("normalize", true);
    double low = normalized ? range.getMin() : -1;
    double span = normalized ? range.getMax() - low : 2;
    int inverse = texture.flag("invert", false) ? 255 : 0;
    int[] levels = new int[values.length];
    Arrays.setAll(
        levels, i -> inverse ^ Math.clamp((long) ((values[i] - low) / span * 255), 0, 255));
    return new NoiseImage(width, height, depth, levels);
  }

  /**
   * Shortens one axis so that it tiles. The halves change places, and what was cut off the end
   * fades out over the seam in the middle.
   */
  private NoiseImage wrapped(int axis, int side) {
    int[] sides = {width, height, depth};
    int skirt = sides[axis] - side;
    sides[axis] = side;
    int stride = axis == 0 ? 1 : axis == 1 ? width : width * height;
    int half = side / 2;
    int[] result = new int[sides[0] * sides[1] * sides[2]];
    int[] at = new int[3];
    for (int i = 0; i < result.length; i++) {
      at[0] = i % sides[0];
      at[1] = i / sides[0] % sides[1];
      at[2] = i / sides[0] / sides[1];
      int along = at[axis];
      at[axis] = 0;
      int line = (at[2] * height + at[1]) * width + at[0];
      result[i] = levels[line + (along + half) % side * stride];
      // A skirt of more than half the side goes on round the edge.
      int past = Math.floorMod(along - half, side);
      if (side > 1 && past < skirt) {
        double t = Math.clamp((past / (double) skirt - 0.1) / 0.8, 0, 1);
        int cover = (int) (255 * (1 - t * t * (3 - 2 * t)));
        result[i] =
            ((cover + 1) * levels[line + (2 * half + past) * stride] + (256 - cover) * result[i])
                >> 8;
      }
    }
    return new NoiseImage(sides[0], sides[1], sides[2], result);
  }

  /** The image with a colour for each level. */
  Texture colored(IntUnaryOperator argb) {
    int[] table = IntStream.range(0, 256).map(argb).toArray();
    return new Texture(
        width, height * depth, 1, Arrays.stream(levels).map(it -> table[it]).toArray());
  }

  /** The normals of a height map that tiles, whose height is its red. */
  static Texture normals(Texture heights, double strength) {
    int width = heights.width();
    int[] argb = new int[heights.pixelCount()];
    for (int i = 0; i < argb.length; i++) {
      double here = heights.number(i, 0);
      double x = (here - heights.number(i - i % width + (i + 1) % width, 0)) * strength;
      double y = (heights.number((i + width) % argb.length, 0) - here) * strength;
      double half = 127.5 / Math.sqrt(x * x + y * y + 1);
      argb[i] =
          0xff000000
              | (int) (127.5 + x * half) << 16
              | (int) (127.5 + y * half) << 8
              | (int) (127.5 + half);
    }
    return new Texture(width, heights.height(), 1, argb);
  }
}

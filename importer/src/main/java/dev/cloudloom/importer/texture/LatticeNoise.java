package dev.cloudloom.importer.texture;

import dev.cloudloom.grammar.Bundled;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * One octave of each of the noises of Godot's {@code FastNoiseLite}, from about -1 to 1. The hash,
 * the gradients and the scales are those that Godot's pictures depend on.
 *
 * @param solid whether it is 3D. Otherwise z must be 0
 */
record LatticeNoise(int seed, boolean solid) {
  private static final double SKEW = (Math.sqrt(3) - 1) / 2;
  private static final double UNSKEW = (3 - Math.sqrt(3)) / 6;
  static final double TO_UNIT = 0x1p-31;

  /** Five rounds of 24 directions, then one of 8, clockwise from y. */
  private static final double[][] IN_PLANE =
      IntStream.range(0, 128)
          .mapToDouble(i -> Math.toRadians(i < 120 ? 7.5 + 15 * i : 22.5 + 45 * i))
          .mapToObj(angle -> new double[] {Math.sin(angle), Math.cos(angle), 0})
          .toArray(double[][]::new);

  /** Five rounds of a cube's 12 edges, then four of them again. */
  private static final double[][] IN_SPACE =
      IntStream.concat(IntStream.range(0, 60), IntStream.of(8, 1, 9, 3))
          .mapToObj(i -> edge(i % 12))
          .toArray(double[][]::new);

  /** Where the feature points of cells lie, and which way a warp pushes. */
  private static final double[][] DIRECTIONS =
      Bundled.text(LatticeNoise.class, "directions.txt")
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray())
          .toArray(double[][]::new);

  private static final int SMOOTH_CENTRES = 1293373;

  private static double[] edge(int index) {
    double[] edge = new double[3];
    int level = index / 4;
    edge[level == 0 ? 1 : 0] = (index & 1) == 0 ? 1 : -1;
    edge[level == 2 ? 1 : 2] = (index & 2) == 0 ? 1 : -1;
    return edge;
  }

  /** What a point of the lattice adds, given its hash and the way from it. */
  private interface Contribution {
    double of(int hash, double x, double y, double z);
  }

  /** Every texel takes dozens, and a cold JVM calls out for each {@link Math#floor}. */
  static int floor(double x) {
    int truncated = (int) x;
    return x < truncated ? truncated - 1 : truncated;
  }

  int hash(int i, int j, int k) {
    return (seed ^ (i * 501125321) ^ (j * 1136930381) ^ (k * 1720413743)) * 0x27d4eb2d;
  }

  private double gradient(int bits, double x, double y, double z) {
    double[] gradient = solid ? IN_SPACE[(bits >> 2) & 63] : IN_PLANE[(bits >> 1) & 127];
    return gradient[0] * x + gradient[1] * y + gradient[2] * z;
  }

  private double slope(int hash, double x, double y, double z) {
    return gradient(hash ^ (hash >> 15), x, y, z);
  }

  private static double hermite(double distance) {
    return 1 - distance * distance * (3 - 2 * distance);
  }

  private static double height(int hash) {
    int square = hash * hash;
    return (square ^ (square << 19)) * TO_UNIT;
  }

  double direction(int bits, int axis) {
    return solid ? DIRECTIONS[(bits >> 2) & 255][2 + axis] : DIRECTIONS[(bits >> 1) & 255][axis];
  }

  /**
   * Each point of a lattice adds a slope that fades with distance. A smooth one reaches further.
   */
  double simplex(double x, double y, double z, boolean smooth) {
    if (!solid) {
      return smooth
          ? 18.24196194486065 * triangles(x, y, 2.0 / 3, this::slope)
          : 99.83685446303647 * triangles(x, y, 0.5, this::slope);
    }
    return smooth
        ? 9.046026385208288 * twoLattices(x, y, z, 0.75, seed + SMOOTH_CENTRES, this::slope)
        : 32.69428253173828 * twoLattices(x, y, z, 0.6, ~seed, this::slope);
  }

  /** How far a domain warp of one of Godot's types moves a place along an axis. */
  double warp(int type, int axis, double x, double y, double z) {
    Contribution push = (hash, _, _, _) -> direction(hash, axis);
    if (type >= 2) {
      return blended(x, y, z, 1, LatticeNoise::hermite, push);
    }
    Contribution sloped =
        (hash, dx, dy, dz) -> gradient(hash, dx, dy, dz) * direction(hash >> (solid ? 6 : 7), axis);
    return solid
        ? (type == 0 ? 32.69428253173828 : 7.71604938271605)
            * twoLattices(x, y, z, 0.6, seed + SMOOTH_CENTRES, type == 0 ? sloped : push)
        : (type == 0 ? 38.283687591552734 : 16) * triangles(x, y, 0.5, type == 0 ? sloped : push);
  }

  private double triangles(double x, double y, double reachSquared, Contribution point) {
    int left = floor(x + (x + y) * SKEW) - 1;
    int top = floor(y + (x + y) * SKEW) - 1;
    double sum = 0;
    for (int j = top; j < top + 4; j++) {
      // The other points of these four rows are out of reach.
      for (int i = left + Math.max(j - top - 1, 0); i <= left + Math.min(j - top + 1, 3); i++) {
        double shift = ((double) i + j) * UNSKEW;
        sum += faded(hash(i, j, 0), x - i + shift, y - j + shift, 0, reachSquared, point);
      }
    }
    return sum;
  }

  /** Two cubic lattices, one at the centres of the other, with their diagonal turned towards z. */
  private double twoLattices(
      double x, double y, double z, double reachSquared, int secondSeed, Contribution point) {
    double mirror = (x + y + z) * 2 / 3;
    return cubes(mirror - x, mirror - y, mirror - z, reachSquared, point)
        + new LatticeNoise(secondSeed, true)
            .cubes(mirror - x + 0.5, mirror - y + 0.5, mirror - z + 0.5, reachSquared, point);
  }

  private double cubes(double x, double y, double z, double reachSquared, Contribution point) {
    double sum = 0;
    int left = floor(x);
    int top = floor(y);
    int front = floor(z);
    for (int corner = 0; corner < 8; corner++) {
      int i = left + (corner & 1);
      int j = top + ((corner >> 1) & 1);
      int k = front + (corner >> 2);
      sum += faded(hash(i, j, k), x - i, y - j, z - k, reachSquared, point);
    }
    return sum;
  }

  private static double faded(
      int hash, double x, double y, double z, double reachSquared, Contribution point) {
    double near = reachSquared - x * x - y * y - z * z;
    return near > 0 ? near * near * near * near * point.of(hash, x, y, z) : 0;
  }

  double perlin(double x, double y, double z) {
    return (solid ? 0.9649214148521423 : 1.4247691104677813)
        * blended(x, y, z, 1, d -> 1 - d * d * d * (d * (d * 6 - 15) + 10), this::slope);
  }

  double value(double x, double y, double z) {
    return blended(x, y, z, 1, LatticeNoise::hermite, (hash, _, _, _) -> height(hash));
  }

  double cubicValue(double x, double y, double z) {
    DoubleUnaryOperator cubic = d -> d < 1 ? (d - 2) * d * d + 1 : (1 - d) * (2 - d) * (2 - d);
    return blended(x, y, z, 2, cubic, (hash, _, _, _) -> height(hash)) / (solid ? 3.375 : 2.25);
  }

  /** The lattice's points within a radius, weighted by their distance on each axis. */
  private double blended(
      double x, double y, double z, int radius, DoubleUnaryOperator weight, Contribution point) {
    double sum = 0;
    for (int layer = 0; layer < (solid ? 2 * radius : 1); layer++) {
      int k = solid ? floor(z) + 1 - radius + layer : 0;
      for (int row = 0; row < 2 * radius; row++) {
        int j = floor(y) + 1 - radius + row;
        double share =
            weight.applyAsDouble(Math.abs(z - k)) * weight.applyAsDouble(Math.abs(y - j));
        for (int column = 0; column < 2 * radius; column++) {
          int i = floor(x) + 1 - radius + column;
          sum +=
              share
                  * weight.applyAsDouble(Math.abs(x - i))
                  * point.of(hash(i, j, k), x - i, y - j, z - k);
        }
      }
    }
    return sum;
  }
}

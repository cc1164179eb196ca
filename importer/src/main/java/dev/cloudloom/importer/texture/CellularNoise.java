package dev.cloudloom.importer.texture;

/**
 * One octave of {@code FastNoiseLite}'s cellular noise. Texels in a row mostly share a cell, so it
 * keeps the feature points around the last one. It belongs to one thread.
 */
final class CellularNoise {
  private final LatticeNoise lattice;
  private final double stray;
  private final int metric;
  private final int result;
  private final FeaturePoint[] around;
  private int cellI;
  private int cellJ;
  private int cellK;

  /** A point of the lattice, and the way from it to its cell's feature point. */
  private record FeaturePoint(int hash, int i, int j, int k, double x, double y, double z) {}

  /** The metric and the result are Godot's numbers for them. */
  CellularNoise(LatticeNoise lattice, double jitter, int metric, int result) {
    this.lattice = lattice;
    this.metric = metric;
    this.result = result;
    stray = jitter * (lattice.solid() ? 0.39614353 : 0.43701595);
    around = new FeaturePoint[lattice.solid() ? 27 : 9];
    moveTo(0, 0, 0);
  }

  private void moveTo(int cellI, int cellJ, int cellK) {
    this.cellI = cellI;
    this.cellJ = cellJ;
    this.cellK = cellK;
    for (int n = 0; n < around.length; n++) {
      int i = cellI + n % 3 - 1;
      int j = cellJ + n / 3 % 3 - 1;
      int k = lattice.solid() ? cellK + n / 9 - 1 : 0;
      int hash = lattice.hash(i, j, k);
      around[n] =
          new FeaturePoint(
              hash,
              i,
              j,
              k,
              stray * lattice.direction(hash, 0),
              stray * lattice.direction(hash, 1),
              lattice.solid() ? stray * lattice.direction(hash, 2) : 0);
    }
  }

  double at(double x, double y, double z) {
    int i = LatticeNoise.floor(x + 0.5);
    int j = LatticeNoise.floor(y + 0.5);
    int k = LatticeNoise.floor(z + 0.5);
    if (i != cellI || j != cellJ || k != cellK) {
      moveTo(i, j, k);
    }
    double nearest = Double.MAX_VALUE;
    double second = Double.MAX_VALUE;
    int cell = 0;
    for (FeaturePoint point : around) {
      double dx = point.i - x + point.x;
      double dy = point.j - y + point.y;
      double dz = point.k - z + point.z;
      double distance = dx * dx + dy * dy + dz * dz;
      if (metric == 2 || metric == 3) {
        distance = Math.abs(dx) + Math.abs(dy) + Math.abs(dz) + (metric == 3 ? distance : 0);
      }
      if (distance < nearest) {
        second = nearest;
        nearest = distance;
        cell = point.hash;
      } else if (distance < second) {
        second = distance;
      }
    }
    double a = metric == 0 ? Math.sqrt(nearest) : nearest;
    double b = metric == 0 ? Math.sqrt(second) : second;
    return switch (result) {
      case 0 -> cell * LatticeNoise.TO_UNIT;
      case 1 -> a - 1;
      case 2 -> b - 1;
      case 3 -> (a + b) / 2 - 1;
      case 4 -> b - a - 1;
      case 5 -> a * b / 2 - 1;
      default -> a / b - 1;
    };
  }
}

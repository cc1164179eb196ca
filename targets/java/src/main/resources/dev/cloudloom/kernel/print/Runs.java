/** Stretches of vectors that agree on some keys. Work on the keys alone takes a vector a run. */
final class Runs {
  /** For each run, the lane at which it starts. */
  final int[] starts = new int[Tile.LANES / Lanes.WIDTH];

  /** For each vector, the lane at which its run's results are. */
  final int[] lanes = new int[Tile.LANES / Lanes.WIDTH];

  /** The lanes of all the runs. */
  int count;
}

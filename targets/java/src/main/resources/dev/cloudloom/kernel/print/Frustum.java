/** A pinhole camera with y up. Its ray at {@code uv} is {@code corner + across * u + down * v}. */
final class Frustum {
  final double[] corner = new double[3];
  final double[] across = new double[3];
  final double[] down = new double[3];

  /** Makes it another's copy, unless it has been aimed: the first frame has no camera before it. */
  void startAs(Frustum other) {
    if (across[0] == 0 && across[2] == 0) {
      System.arraycopy(other.corner, 0, corner, 0, 3);
      System.arraycopy(other.across, 0, across, 0, 3);
      System.arraycopy(other.down, 0, down, 0, 3);
    }
  }

  /** Points it along x, y and z. Looking straight up or down, the world's x is to the right. */
  void aim(double x, double y, double z, double fov, double aspect) {
    double length = Math.max(Math.sqrt(x * x + y * y + z * z), Double.MIN_NORMAL);
    corner[0] = x / length;
    corner[1] = y / length;
    corner[2] = z / length;
    double level = Math.sqrt(corner[0] * corner[0] + corner[2] * corner[2]);
    across[0] = level > 1e-6 ? -corner[2] / level : 1;
    across[1] = 0;
    across[2] = level > 1e-6 ? corner[0] / level : 0;
    down[0] = corner[1] * across[2];
    down[1] = corner[2] * across[0] - corner[0] * across[2];
    down[2] = -corner[1] * across[0];
    double height = 2 * Math.tan(Math.toRadians(fov) / 2);
    for (int i = 0; i < 3; i++) {
      across[i] *= height * aspect;
      down[i] *= height;
      corner[i] -= (across[i] + down[i]) / 2;
    }
  }
}

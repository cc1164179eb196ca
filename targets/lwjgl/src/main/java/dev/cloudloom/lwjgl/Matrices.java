package dev.cloudloom.lwjgl;

/**
 * The little geometry that drawing needs, so that it needs no library. A matrix is 16 floats by
 * columns.
 */
public final class Matrices {
  private Matrices() {}

  static float[] checked(float[] matrix) {
    if (matrix.length != 16) {
      throw new IllegalArgumentException("a matrix has 16 floats, not " + matrix.length);
    }
    return matrix;
  }

  /** Scales, then moves. */
  static float[] placed(float width, float height, float depth, float x, float y, float z) {
    return new float[] {width, 0, 0, 0, 0, height, 0, 0, 0, 0, depth, 0, x, y, z, 1};
  }

  /** A direction, 1 long. */
  public static float[] unit(float x, float y, float z) {
    double[] unit = normalized(x, y, z);
    return new float[] {(float) unit[0], (float) unit[1], (float) unit[2]};
  }

  private static double[] normalized(double x, double y, double z) {
    double length = Math.max(Math.sqrt(x * x + y * y + z * z), Double.MIN_NORMAL);
    return new double[] {x / length, y / length, z / length};
  }

  /** A projection with no far plane, for a vertical field of view in degrees. */
  static float[] perspective(float fov, int width, int height, float near) {
    double zoom = 1 / Math.tan(Math.toRadians(fov) / 2);
    float across = (float) (zoom * height / width);
    return new float[] {across, 0, 0, 0, 0, (float) zoom, 0, 0, 0, 0, -1, -1, 0, 0, -2 * near, 0};
  }

  /** A view with y up. Looking straight up or down, x is to the right. */
  static float[] lookAt(float[] eye, float[] target) {
    double[] back =
        normalized(
            (double) eye[0] - target[0], (double) eye[1] - target[1], (double) eye[2] - target[2]);
    double[] right =
        Math.hypot(back[0], back[2]) > 1e-6
            ? normalized(back[2], 0, -back[0])
            : normalized(1, 0, 0);
    double[] up = {
      back[1] * right[2], back[2] * right[0] - back[0] * right[2], -back[1] * right[0]
    };
    double[][] axes = {right, up, back};
    float[] view = new float[16];
    for (int row = 0; row < 3; row++) {
      double[] axis = axes[row];
      for (int column = 0; column < 3; column++) {
        view[4 * column + row] = (float) axis[column];
      }
      view[12 + row] = (float) -(axis[0] * eye[0] + axis[1] * eye[1] + axis[2] * eye[2]);
    }
    view[15] = 1;
    return view;
  }

  /** How many of a view's units make one of the world's. */
  static double scaleOf(float[] view) {
    return Math.hypot(Math.hypot(view[0], view[1]), view[2]);
  }

  /** Where a view's camera is. */
  static float[] eyeOf(float[] view) {
    double scale = scaleOf(checked(view));
    float[] eye = new float[3];
    for (int i = 0; i < 3; i++) {
      double along = 0;
      for (int row = 0; row < 3; row++) {
        along -= (double) view[4 * i + row] * view[12 + row];
      }
      eye[i] = (float) (along / (scale * scale));
    }
    return eye;
  }
}

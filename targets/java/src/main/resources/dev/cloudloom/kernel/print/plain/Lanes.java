/** Without the Vector API, a vector is a single lane. */
abstract class Lanes {
  static final int WIDTH = 1;
  static final int SHIFT = 0;

  static void copyVector(float[] source, int from, float[] target, int to) {
    target[to] = source[from];
  }

  static void copyVector(int[] source, int from, int[] target, int to) {
    target[to] = source[from];
  }

  /** A bit for each of up to 64 lanes, set where a condition is as wanted. */
  static long laneBits(int[] ints, int condition, boolean wanted, int count) {
    int lanes = Math.min(count, Long.SIZE);
    long bits = 0;
    for (int i = 0; i < lanes; i++) {
      bits |= (long) (ints[condition + i] & 1) << i;
    }
    return (wanted ? bits : ~bits) & (-1L >>> (Long.SIZE - lanes));
  }
}

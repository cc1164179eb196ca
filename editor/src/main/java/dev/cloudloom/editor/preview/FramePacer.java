package dev.cloudloom.editor.preview;

/**
 * Spaces the frames of an animation, so that the window and the compilers get a share of the cores.
 */
final class FramePacer {
  private static final int FRAME_MILLIS = 16;
  private static final long INTERACTION_NANOS = 300_000_000;

  private long interactedAt = System.nanoTime() - INTERACTION_NANOS;

  /** Lengthens the pauses for a moment, so that a drag on the canvas stays smooth. */
  void slowDown() {
    interactedAt = System.nanoTime();
  }

  /**
   * The milliseconds to wait after a frame.
   *
   * @param compiling whether a compiler is known to need the cores
   */
  int pauseAfter(long nanos, boolean compiling) {
    int took = (int) (nanos / 1_000_000);
    boolean slow = compiling || System.nanoTime() - interactedAt < INTERACTION_NANOS;
    return Math.max(FRAME_MILLIS - took, slow ? 3 * took : took / 2);
  }
}

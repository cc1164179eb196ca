package dev.cloudloom.lwjgl;

import java.util.Arrays;

/**
 * Picks the one draw in each frame that advances a cache which all cameras share.
 *
 * <p>A game may draw a graph for a mirror, a cube map and two players in one frame, and never says
 * which is which. The main view is the largest viewport that is no mirror's, and of equal ones the
 * first seen. A frame is all the draws with one time, until so many have had it that the game must
 * be paused.
 */
final class MainViewTracker {
  /** More draws with the same time than any frame has: two cube maps and some mirrors. */
  private static final int DRAWS_OF_A_PAUSE = 16;

  private int[] viewport = new int[4];
  private boolean mirrored = true;
  private double time = Double.NaN;
  private int drawsAtThisTime;
  private int drawsWithoutMain;
  private int framesWithoutMain;
  private boolean advanced;

  /** Notes a draw, and returns whether it is the one. */
  boolean advances(LiveView view, double now) {
    if (now != time) {
      time = now;
      drawsAtThisTime = 0;
      framesWithoutMain++;
      advanced = false;
    }
    drawsAtThisTime = Math.min(drawsAtThisTime + 1, DRAWS_OF_A_PAUSE);
    boolean paused = isPaused();
    boolean mainIsGone = framesWithoutMain > 2 || (paused && drawsWithoutMain >= DRAWS_OF_A_PAUSE);
    if (view.preview || mainIsGone || outranksMain(view)) {
      viewport = view.viewport;
      mirrored = view.isMirrored();
      advanced = false;
    }
    if (!isMain(view)) {
      drawsWithoutMain++;
      return false;
    }
    drawsWithoutMain = 0;
    framesWithoutMain = 0;
    boolean first = !advanced;
    advanced = true;
    return first || paused;
  }

  boolean isPaused() {
    return drawsAtThisTime == DRAWS_OF_A_PAUSE;
  }

  private boolean isMain(LiveView view) {
    return mirrored == view.isMirrored() && Arrays.equals(viewport, view.viewport);
  }

  private boolean outranksMain(LiveView view) {
    return mirrored == view.isMirrored()
        ? (long) view.viewport[2] * view.viewport[3] > (long) viewport[2] * viewport[3]
        : mirrored;
  }
}

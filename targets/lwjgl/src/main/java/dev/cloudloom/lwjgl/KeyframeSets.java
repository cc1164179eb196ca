package dev.cloudloom.lwjgl;

import dev.cloudloom.compiler.live.KeyframeScheduler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * A cache's keyframes: one set for all cameras, or in the screen domain a set for each.
 *
 * <p>A game does not name its cameras. So a draw takes the set whose last camera had the same
 * viewport size and was most like its own, among those that no draw of this frame has taken.
 */
final class KeyframeSets implements AutoCloseable {
  /** Enough for four players and two cube maps. */
  private static final int MOST_CAMERAS = 16;

  /** A set is freed once so many draws in a row have gone to others. */
  private static final int IDLE_DRAWS = 2 * MOST_CAMERAS;

  /** A scheduler with its images. */
  static final class KeyframeSet {
    final KeyframeScheduler scheduler;
    final KeyframeImages images;

    /** Of its last keyframe. */
    LiveView view;

    /** Whether it has no keyframe that may be shown. */
    boolean blank = true;

    private double time;
    private long lastDraw;

    private KeyframeSet(KeyframeScheduler scheduler, int imageCount, LiveView view) {
      this.scheduler = scheduler;
      this.images = new KeyframeImages(imageCount);
      this.view = view;
    }
  }

  private final boolean perCamera;
  private final Supplier<KeyframeScheduler> schedulers;
  private final List<KeyframeSet> sets = new ArrayList<>();
  private long draws;

  KeyframeSets(boolean perCamera, Supplier<KeyframeScheduler> schedulers) {
    this.perCamera = perCamera;
    this.schedulers = schedulers;
  }

  /**
   * The set for a draw.
   *
   * @param paused whether the time stands still, so that it no longer tells frames apart
   */
  KeyframeSet take(LiveView view, double time, boolean paused) {
    KeyframeSet taken =
        sets.stream()
            .filter(
                set -> !perCamera || view.preview || fits(set, view, paused || set.time != time))
            .min(Comparator.comparingDouble(set -> set.view.distanceTo(view)))
            .orElseGet(() -> add(view));
    taken.time = time;
    taken.lastDraw = ++draws;
    for (KeyframeSet set : List.copyOf(sets)) {
      if (draws - set.lastDraw > IDLE_DRAWS) {
        remove(set);
      }
    }
    return taken;
  }

  private static boolean fits(KeyframeSet set, LiveView view, boolean free) {
    return set.view.viewport[2] == view.viewport[2]
        && set.view.viewport[3] == view.viewport[3]
        && (free || set.view.distanceTo(view) == 0);
  }

  private KeyframeSet add(LiveView view) {
    if (sets.size() == MOST_CAMERAS) {
      remove(sets.stream().min(Comparator.comparingLong(set -> set.lastDraw)).orElseThrow());
    }
    KeyframeSet set = new KeyframeSet(schedulers.get(), perCamera ? 2 : 3, view);
    sets.add(set);
    return set;
  }

  private void remove(KeyframeSet set) {
    set.images.close();
    sets.remove(set);
  }

  /** Has each set start again. */
  void cut() {
    for (KeyframeSet set : sets) {
      set.scheduler.cut();
      set.blank = true;
    }
  }

  /** Frees them all. Draws may still follow. */
  @Override
  public void close() {
    List.copyOf(sets).forEach(this::remove);
  }
}

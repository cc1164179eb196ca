package dev.cloudloom.render.score;

import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Program;
import java.util.List;

/**
 * When a plan has got over its start. Its keyframes are at full size after five eighths of a
 * period. The first that is drawn at the usual pace is shown alone two periods later.
 *
 * @param period the frames that the slowest cache takes for a keyframe
 */
record SteadyState(List<CachePlan> caches, int period) {
  /** A scheduler needs two windows of eight frames to trust a rate, and fades for eight more. */
  private static final int SETTLING = 24;

  static SteadyState of(Program program) {
    List<CachePlan> caches =
        LivePlan.of(program, LivePlan.Cameras.SEPARATE).map(LivePlan::caches).orElse(List.of());
    return new SteadyState(caches, caches.stream().mapToInt(CachePlan::frames).max().orElse(1));
  }

  /** The number of the first frame that does only the usual work. */
  int workFrom() {
    return SETTLING + Math.ceilDiv(5 * period, 8);
  }

  /** The number of the first frame that shows only keyframes which were drawn at the usual pace. */
  int pictureFrom() {
    return workFrom() + 2 * period;
  }
}

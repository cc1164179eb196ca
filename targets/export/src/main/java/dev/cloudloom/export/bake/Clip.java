package dev.cloudloom.export.bake;

import dev.cloudloom.assets.Reel;
import dev.cloudloom.compiler.program.Frame;

/**
 * A run of an animation's frames. A frame depends on its number alone, so that runs drawn on
 * different machines fit together.
 *
 * @param start frame 0, before the sweep is applied
 * @param frames how many the whole animation has; it stops one frame short of {@code frames / fps}
 *     seconds, where a loop of that length would show its first frame again
 * @param clockRuns false to draw every frame at the time of the first
 * @param first the number of the run's first frame
 * @param last the number of its last
 */
public record Clip(
    Frame start, int frames, double fps, boolean clockRuns, Sweep sweep, int first, int last) {

  /** Every frame of an animation in time. */
  public static Clip of(Frame start, int frames, double fps) {
    return new Clip(start, frames, fps, true, Sweep.NONE, 0, frames - 1);
  }

  Frame frame(int number) {
    double time = start.time() + (clockRuns ? number / fps : 0);
    double along = frames == 1 ? 0 : (double) number / (frames - 1);
    return start.withTime(time).with(sweep.at(along));
  }

  public Reel reel() {
    return new Reel(start.width(), start.height(), last - first + 1, fps);
  }
}

package dev.cloudloom.assets;

/** The shape of an animation: the size of its frames, their number, and how many play a second. */
public record Reel(int width, int height, int frames, double fps) {
  public boolean isLast(int index) {
    return index == frames - 1;
  }

  /**
   * How many whole ticks a frame shows for. Rounding its start and end, and not its length, keeps
   * the whole animation in time.
   */
  public int ticks(int index, int ticksPerSecond) {
    double each = ticksPerSecond / fps;
    return (int) (Math.round((index + 1) * each) - Math.round(index * each));
  }
}

package dev.cloudloom.editor.preview;

/**
 * The time that a graph reads.
 *
 * @param seconds what it showed at {@code since}, a reading of {@link System#nanoTime}
 */
public record PlaybackClock(double seconds, long since, boolean running) {
  public static PlaybackClock at(double seconds, boolean running) {
    return new PlaybackClock(seconds, System.nanoTime(), running);
  }

  public double now() {
    return running ? seconds + (System.nanoTime() - since) / 1e9 : seconds;
  }
}

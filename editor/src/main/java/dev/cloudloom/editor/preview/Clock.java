package dev.cloudloom.editor.preview;

/**
 * The time that a graph reads.
 *
 * @param seconds what it showed at {@code since}, a reading of {@link System#nanoTime}
 */
public record Clock(double seconds, long since, boolean running) {
  public static Clock at(double seconds, boolean running) {
    return new Clock(seconds, System.nanoTime(), running);
  }

  public float now() {
    return (float) (running ? seconds + (System.nanoTime() - since) / 1e9 : seconds);
  }
}

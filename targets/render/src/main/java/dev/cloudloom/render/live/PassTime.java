package dev.cloudloom.render.live;

/**
 * What one pass did in one frame.
 *
 * @param name a cache's, or {@link #DISPLAY}
 * @param texels how many it drew; for the display, the picture's pixels
 */
public record PassTime(String name, long nanos, long texels) {
  public static final String DISPLAY = "display";
}

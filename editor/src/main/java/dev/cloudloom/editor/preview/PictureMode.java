package dev.cloudloom.editor.preview;

/** Which picture the preview shows of a graph that has a {@code cache}. */
public enum PictureMode {
  AUTOMATIC("Live while playing, exact when paused"),
  /** Every pixel computed in full, as {@code cloudloom render} does. */
  EXACT("Exact"),
  /** As a game draws it, with a share of each cache's work in each frame. */
  LIVE("Live, as a game draws it"),
  DIFFERENCE("Where live and exact differ");

  private final String title;

  PictureMode(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}

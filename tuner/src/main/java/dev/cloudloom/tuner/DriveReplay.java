package dev.cloudloom.tuner;

import dev.cloudloom.render.Picture;

/** Draws what a game would show of one version of a graph at the end of a {@link TestDrive}. */
sealed interface DriveReplay extends AutoCloseable permits KeyframeReplay, FrameReplay {
  Picture draw(CacheSettings settings);

  @Override
  void close();
}

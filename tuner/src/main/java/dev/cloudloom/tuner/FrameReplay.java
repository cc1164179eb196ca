package dev.cloudloom.tuner;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.PortableLiveRenderer;
import java.util.function.Function;

/**
 * Plays every frame, as a cache in the screen domain needs, since each builds on the last.
 *
 * @param onScreen whether all the caches are in that domain, which settles in a few frames
 * @param view what the caches' images are sized for
 */
record FrameReplay(
    GraphText text,
    boolean onScreen,
    Frame view,
    TestDrive drive,
    Function<Program, Renderer> engine)
    implements DriveReplay {
  private static final int FRAMES_OF_HISTORY = 10;

  @Override
  public Picture draw(CacheSettings settings) {
    int frames = FRAMES_OF_HISTORY + (onScreen ? 0 : 3 * settings.frames());
    try (var live = new PortableLiveRenderer(text.with(settings, onScreen).compile(), engine)) {
      live.setQuality((double) view.height() / drive.preview().height());
      for (int frame = -frames; frame < 0; frame++) {
        live.advance(drive.frame(frame));
      }
      return live.draw(drive.frame(0));
    }
  }

  @Override
  public void close() {}
}

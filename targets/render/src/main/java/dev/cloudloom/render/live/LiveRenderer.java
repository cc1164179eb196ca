package dev.cloudloom.render.live;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.render.Renderer;
import java.util.List;

/**
 * Draws a graph as a game does: each frame does a share of its caches' work, and shows what earlier
 * frames left. So frames must come in order. A graph with no cache is drawn exactly. {@link
 * dev.cloudloom.render.Engine#openLive} makes one.
 */
public interface LiveRenderer extends Renderer {
  /** Scales both sides of every cache's images. It is above 0, and 1 is what the graph asks for. */
  void setQuality(double quality);

  /** Does a frame's work on the caches without showing it. */
  void advance(Frame frame);

  /** How many texels of keyframes have been drawn so far: for a march, how many rays. */
  long texelsDrawn();

  /** Makes the next frame a cut, which shows nothing of earlier ones. */
  void cut();

  /** The last frame's work: each cache's pass in order, then the display if it was drawn. */
  List<PassTime> lastFrame();
}

package dev.cloudloom.render.live;

import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Draws a graph as a game does: each frame does a share of its caches' work, and shows what earlier
 * frames left. So frames must come in order. A graph with no cache is drawn exactly.
 */
public final class LiveRenderer implements Renderer {
  private final List<CachePlayer> players = new ArrayList<>();
  private final Renderer display;
  private double quality = 1;

  public LiveRenderer(Program program, Engine engine, int threads) {
    Optional<LivePlan> plan = LivePlan.of(program, LivePlan.Cameras.SEPARATE);
    display = engine.open(plan.map(LivePlan::display).orElse(program), threads);
    for (CachePlan cache : plan.map(LivePlan::caches).orElse(List.of())) {
      players.add(
          new CachePlayer(
              new CacheInputs(cache, program.kind()), engine.open(cache.pass(), threads)));
    }
  }

  /** Scales both sides of every cache's images. 1 is what the graph asks for. */
  public void setQuality(double quality) {
    this.quality = quality;
  }

  /** Does a frame's work on the caches without showing it, and gives the frame of the display. */
  public Frame advance(Frame frame) {
    Frame shown = frame;
    for (CachePlayer player : players) {
      shown = shown.with(player.advance(frame, quality));
    }
    return shown;
  }

  /** How many texels of keyframes have been drawn so far: for a march, how many rays. */
  public long texelsDrawn() {
    return players.stream().mapToLong(CachePlayer::texelsDrawn).sum();
  }

  @Override
  public void draw(Frame frame, int[] argb) {
    display.draw(advance(frame), argb);
  }

  @Override
  public void draw(Frame frame, float[] rgba) {
    display.draw(advance(frame), rgba);
  }

  @Override
  public void close() {
    players.forEach(CachePlayer::close);
    display.close();
  }
}

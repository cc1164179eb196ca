package dev.cloudloom.render.score;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Bench;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.live.LiveRenderer;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * The milliseconds of live frames on one engine. As in {@link Bench}, OpenGL is charged for its
 * passes, but not for handing the pixels over.
 *
 * @param meanMs in the steady state. Not the median, since each frame draws other tiles
 * @param worstMs the slowest frame in fifty
 * @param firstMs the first frame after a cut, once the programs have been compiled
 */
public record LiveTimes(double meanMs, double worstMs, double firstMs) {
  private static final int FRAMES = 100;

  /** Plays the frames of a {@link CameraMotion}. The quality is above 0. */
  public static LiveTimes of(
      Program program, Engine engine, int threads, IntFunction<Frame> frames, double quality) {
    Frame start = frames.apply(0);
    int[] argb = new Picture(start.width(), start.height()).argb();
    try (LiveRenderer live = engine.openLive(program, threads)) {
      live.setQuality(quality);
      IntToDoubleFunction time =
          number -> {
            Frame frame = frames.apply(number);
            long before = System.nanoTime();
            live.draw(frame, argb);
            return engine == Engine.GL
                ? live.lastFrame().stream().mapToDouble(pass -> pass.nanos() / 1e6).sum()
                : (System.nanoTime() - before) / 1e6;
          };
      if (engine == Engine.CPU) {
        Bench.awaitJit(number -> live.draw(frames.apply(number), argb));
      }
      // A driver compiles at the first draw.
      live.draw(start, argb);
      live.cut();
      double first = time.applyAsDouble(0);
      int from = SteadyState.of(program).workFrom();
      for (int number = 1; number < from; number++) {
        live.advance(frames.apply(number));
      }
      double[] times = new double[FRAMES];
      Arrays.setAll(times, i -> time.applyAsDouble(from + i));
      Arrays.sort(times);
      return new LiveTimes(
          Arrays.stream(times).average().orElseThrow(), times[FRAMES - FRAMES / 50], first);
    }
  }
}

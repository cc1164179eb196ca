package dev.cloudloom.render.lanes;

import dev.cloudloom.compiler.ir.Cancellation;
import dev.cloudloom.compiler.lanes.LaneInterpreter;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.InterpreterThreads;
import dev.cloudloom.render.BakeCache;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import java.util.List;

/** Draws the unoptimised program on one thread, {@link LaneInterpreter#LANES} pixels at a time. */
public final class LaneRenderer implements Renderer {
  private final Settings baked;
  private final LaneInterpreter lanes;

  /** Thrown instead of working on some pixels for seconds on end. */
  public static final class TooMuchWork extends RuntimeException {
    TooMuchWork() {
      super("this graph does too much work for each pixel");
    }
  }

  /**
   * @throws InputException if the program's values would take too much memory
   */
  public LaneRenderer(Program program) {
    baked = BakeCache.baker().images(program);
    lanes =
        new LaneInterpreter(
            ExpandComposites.apply(List.of(ProjectBuiltins.of(program))).getFirst(),
            () -> {
              throw new TooMuchWork();
            });
  }

  @Override
  public void draw(Frame frame, int[] argb) {
    draw(
        frame,
        (pixel, red, green, blue, alpha) -> argb[pixel] = Picture.pack(red, green, blue, alpha));
  }

  @Override
  public void draw(Frame frame, float[] rgba) {
    draw(
        frame,
        (pixel, red, green, blue, alpha) -> {
          rgba[4 * pixel] = red;
          rgba[4 * pixel + 1] = green;
          rgba[4 * pixel + 2] = blue;
          rgba[4 * pixel + 3] = alpha;
        });
  }

  private interface PixelSink {
    void put(int pixel, float red, float green, float blue, float alpha);
  }

  private void draw(Frame frame, PixelSink sink) {
    InterpreterThreads.run(1, () -> fill(frame.withFallback(baked), sink));
  }

  private void fill(Frame frame, PixelSink sink) {
    int pixels = frame.width() * frame.height();
    lanes.begin(frame);
    for (int first = 0; first < pixels; first += LaneInterpreter.LANES) {
      Cancellation.check();
      int[][] rgba = lanes.evaluate(first);
      for (int lane = 0; lane < Math.min(LaneInterpreter.LANES, pixels - first); lane++) {
        sink.put(
            first + lane,
            Float.intBitsToFloat(rgba[0][lane]),
            Float.intBitsToFloat(rgba[1][lane]),
            Float.intBitsToFloat(rgba[2][lane]),
            Float.intBitsToFloat(rgba[3][lane]));
      }
    }
  }

  @Override
  public void close() {}
}

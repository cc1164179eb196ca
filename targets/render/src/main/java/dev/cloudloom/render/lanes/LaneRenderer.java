package dev.cloudloom.render.lanes;

import dev.cloudloom.compiler.lanes.Batch;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Draws the unoptimised program on one thread, {@link Batch#LANES} pixels at a time. */
public final class LaneRenderer implements Renderer {
  /** Evaluation recurses along operands. A stack costs memory only as far as it is used. */
  private static final long STACK_BYTES = 1L << 28;

  private final Batch batch;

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
    batch =
        new Batch(
            ExpandComposites.apply(List.of(ProjectBuiltins.of(program))).getFirst(),
            () -> {
              throw new TooMuchWork();
            });
  }

  @Override
  public void draw(Frame frame, int[] argb) {
    try {
      CompletableFuture.runAsync(
              () -> fill(frame, argb), Thread.ofPlatform().daemon().stackSize(STACK_BYTES)::start)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void fill(Frame frame, int[] argb) {
    int pixels = frame.width() * frame.height();
    batch.begin(frame);
    for (int first = 0; first < pixels; first += Batch.LANES) {
      int[][] rgba = batch.evaluate(first);
      for (int lane = 0; lane < Math.min(Batch.LANES, pixels - first); lane++) {
        argb[first + lane] =
            Picture.pack(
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

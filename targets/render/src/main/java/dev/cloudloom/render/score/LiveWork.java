package dev.cloudloom.render.score;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.KeyframeScheduler;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderPass.Domain;
import dev.cloudloom.compiler.reference.WorkCount;
import dev.cloudloom.render.live.CacheInputs;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What a frame computes, counted instead of timed, so that it holds on any GPU. Texels are counted
 * by running the plan's schedulers. The work in each is counted by the interpreter, on a sparse
 * grid of the optimised programs' pixels.
 *
 * @param texels of keyframes, a frame in the steady state: for a march, its rays
 * @param firstTexels the same in the first frame
 * @param bufferBytes of all the caches' images
 * @param live the work of the caches and the display, a frame
 * @param exact the work of the exact picture
 */
public record LiveWork(
    double texels, long firstTexels, long bufferBytes, WorkCount live, WorkCount exact) {
  private static final int GRID_COLUMNS = 32;
  private static final int GRID_ROWS = 25;
  private static final int TEXEL_BYTES = 4 * ImageFormat.HALF.bytes();

  /** Counts for the frames of a {@link CameraMotion}. The quality is above 0. */
  public static LiveWork of(Program program, IntFunction<Frame> frames, double quality) {
    SteadyState steady = SteadyState.of(program);
    Frame last = frames.apply(steady.workFrom() + steady.period() - 1);
    double pixels = (double) last.width() * last.height();
    WorkCount exact = perPixel(program, last).times(pixels);
    Optional<LivePlan> plan = LivePlan.of(program, LivePlan.Cameras.SEPARATE);
    if (plan.isEmpty()) {
      return new LiveWork(0, 0, 0, exact, exact);
    }
    double texels = 0;
    long firstTexels = 0;
    long bytes = 0;
    WorkCount live = WorkCount.NONE;
    Frame display = last.withFallback(plan.get().display().defaults());
    for (CachePlan cache : plan.get().caches()) {
      var inputs = new CacheInputs(cache, program.kind());
      KeyframeScheduler scheduler = cache.scheduler();
      scheduler.resize(last.width(), last.height(), quality);
      long drawn = 0;
      for (int number = 0; number < steady.workFrom() + steady.period(); number++) {
        scheduler.advance(inputs.watched(frames.apply(number)));
        firstTexels += number == 0 ? texels(scheduler) : 0;
        drawn += number >= steady.workFrom() ? texels(scheduler) : 0;
      }
      double each = (double) drawn / steady.period();
      texels += each;
      live = live.plus(perPixel(cache.pass(), inputs.forPass(scheduler.drawn(), last)).times(each));
      int images = cache.domain() == Domain.SCREEN ? 1 : 3;
      bytes += (long) images * scheduler.imageWidth() * scheduler.imageHeight() * TEXEL_BYTES;
      display = display.with(inputs.forDisplay(scheduler, last, true));
    }
    live = live.plus(perPixel(plan.get().display(), display).times(pixels));
    return new LiveWork(texels, firstTexels, bytes, live, exact);
  }

  private static long texels(KeyframeScheduler scheduler) {
    long texels = 0;
    int[] bounds = new int[4];
    for (int tile = 0; tile < scheduler.tileCount(); tile++) {
      scheduler.tile(tile, bounds);
      texels += (long) bounds[2] * bounds[3];
    }
    return texels;
  }

  private static WorkCount perPixel(Program program, Frame frame) {
    Program optimised = ShaderPipeline.optimise(program);
    return WorkCount.perPixel(
        optimised, frame.withFallback(optimised.defaults()), GRID_COLUMNS, GRID_ROWS);
  }
}

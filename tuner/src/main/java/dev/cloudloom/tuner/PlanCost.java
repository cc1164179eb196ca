package dev.cloudloom.tuner;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.KeyframeScheduler;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderPass.Domain;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.compiler.reference.WorkCount;
import dev.cloudloom.render.live.CacheInputs;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.ArrayList;
import java.util.List;

/**
 * What a frame of a plan costs under any schedule. The work is counted, on a sparse grid of pixels,
 * so it is the same on every machine and however busy that is. Its unit is an addition for each
 * pixel of the view.
 */
final class PlanCost {
  /** The grid's pixels a side. */
  private static final int GRID = 20;

  private static final int SMALL_SIDE = 10;

  /** Three images of four half floats. */
  private static final int BYTES_A_TEXEL = 3 * 4 * 2;

  private final List<CachePlan> caches;
  private final Frame view;
  private final double display;
  private final List<Double> texels = new ArrayList<>();

  PlanCost(LivePlan plan, Frame view) {
    this.caches = plan.caches();
    this.view = view;
    display = ofDisplay(plan, view);
    for (CachePlan cache : caches) {
      var inputs = new CacheInputs(cache, plan.display().kind());
      Frame keyframe = inputs.forPass(started(inputs, view).drawn(), view);
      texels.add(of(cache.pass(), keyframe));
    }
  }

  /** Of drawing a program in every pixel. */
  static double of(Program program, Frame view) {
    Program optimised = ShaderPipeline.optimise(program);
    return WorkCount.perPixel(optimised, view.withFallback(optimised.defaults()), GRID, GRID)
        .operations();
  }

  /**
   * Of what stays in every pixel, which no schedule makes cheaper. It is counted with small but
   * true keyframes, since a cached value may decide how much work follows, as a march's bounds do.
   */
  static double ofDisplay(LivePlan plan, Frame view) {
    Frame shown = view;
    for (CachePlan cache : plan.caches()) {
      var inputs = new CacheInputs(cache, plan.display().kind());
      KeyframeScheduler scheduler = started(inputs, view);
      Frame whole = inputs.forPass(scheduler.drawn(), view).withFallback(cache.pass().defaults());
      float[] rgba = Interpreter.render(cache.pass(), whole.withSize(SMALL_SIDE, SMALL_SIDE), 1);
      Texture keyframe = SparseKeyframe.halves(SMALL_SIDE, SMALL_SIDE, i -> rgba[i]);
      shown =
          shown.with(
              inputs
                  .forDisplay(scheduler, view, true)
                  .with(cache.uniforms().older().image(), keyframe)
                  .with(cache.uniforms().newer().image(), keyframe));
    }
    return of(plan.display(), shown);
  }

  private static KeyframeScheduler started(CacheInputs inputs, Frame view) {
    KeyframeScheduler scheduler = inputs.plan().scheduler();
    scheduler.resize(view.width(), view.height(), 1);
    scheduler.advance(inputs.watched(view));
    return scheduler;
  }

  double of(CacheSettings settings) {
    double total = display;
    for (int i = 0; i < caches.size(); i++) {
      CachePlan cache = caches.get(i);
      int frames = cache.domain() == Domain.SCREEN ? 1 : settings.frames();
      total += texels.get(i) * area(cache, settings) / frames / view.width() / view.height();
    }
    return total;
  }

  /** The size of the caches' images. */
  double bytes(CacheSettings settings) {
    return caches.stream().mapToDouble(cache -> area(cache, settings) * BYTES_A_TEXEL).sum();
  }

  private double area(CachePlan cache, CacheSettings settings) {
    KeyframeScheduler scheduler = settings.scheduler(cache, view);
    return (double) scheduler.imageWidth() * scheduler.imageHeight();
  }
}

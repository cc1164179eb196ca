package dev.cloudloom.tuner;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.KeyframeScheduler;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.CacheInputs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Reaches the end of the drive without drawing the frames before, for domes and planes. The
 * schedulers run through those frames alone, and only the two keyframes that are on screen at the
 * end get drawn.
 */
final class KeyframeReplay implements DriveReplay {
  /** A scheduler has sharpened and settled after this many keyframes' worth of frames. */
  private static final int PERIODS_TO_SETTLE = 4;

  /** Rates of change are known after this many frames. */
  private static final int FRAMES_TO_SETTLE = 24;

  /** Between a keyframe alone, which is best, and an even blend of two, which is worst. */
  private static final double TYPICAL_FADE = 0.3;

  /** Enough for several pixels to fall in each cell of a keyframe. */
  private static final int PROBE_ROWS = 36;

  private final LivePlan plan;
  private final Frame view;
  private final TestDrive drive;
  private final Renderer display;

  /** What the view needs of the keyframes. Other settings hardly change it. */
  private final BitSet cells = new BitSet();

  private final List<Renderer> passes = new ArrayList<>();

  /** The keyframes are sized for {@code view}. The drive's frames may be a sample of its pixels. */
  KeyframeReplay(LivePlan plan, Frame view, TestDrive drive, Function<Program, Renderer> engine) {
    this.plan = plan;
    this.view = view;
    this.drive = drive;
    display = engine.apply(plan.display());
    plan.caches().forEach(cache -> passes.add(engine.apply(cache.pass())));
  }

  @Override
  public Picture draw(CacheSettings settings) {
    Frame end = drive.frame(0);
    Settings numbers = Settings.NONE;
    Map<Parameter, SparseKeyframe> keyframes = new LinkedHashMap<>();
    for (int i = 0; i < passes.size(); i++) {
      CachePlan cache = plan.caches().get(i);
      var inputs = new CacheInputs(cache, plan.display().kind());
      KeyframeScheduler scheduler = settled(inputs, settings);
      numbers = numbers.with(inputs.forDisplay(scheduler, end, true));
      keyframes.put(
          cache.uniforms().newer().image(),
          new SparseKeyframe(passes.get(i), inputs.forPass(scheduler.newer(), end)));
      keyframes.put(
          cache.uniforms().older().image(),
          new SparseKeyframe(passes.get(i), inputs.forPass(scheduler.older(), end)));
    }
    Frame shown = end.with(numbers).withFallback(plan.display().defaults());
    if (cells.isEmpty()) {
      cells.or(cellsInView(shown, keyframes));
    }
    return display.draw(shown.with(images(keyframes, keyframe -> keyframe.draw(cells))));
  }

  /** The cells of the keyframes in which a change shows on screen. */
  private BitSet cellsInView(Frame shown, Map<Parameter, SparseKeyframe> keyframes) {
    Frame small =
        shown.withSize(Math.ceilDiv(PROBE_ROWS * shown.width(), shown.height()), PROBE_ROWS);
    IntFunction<float[]> withChanged =
        cell -> {
          float[] rgba = new float[4 * small.width() * small.height()];
          display.draw(small.with(images(keyframes, each -> each.roughWithChanged(cell))), rgba);
          return rgba;
        };
    float[] unchanged = withChanged.apply(-1);
    BitSet seen = new BitSet();
    for (int cell = 0; cell < SparseKeyframe.CELLS; cell++) {
      seen.set(cell, !Arrays.equals(withChanged.apply(cell), unchanged));
    }
    return seen;
  }

  private static Settings images(
      Map<Parameter, SparseKeyframe> keyframes, Function<SparseKeyframe, Texture> image) {
    Map<Parameter, Setting> images = new LinkedHashMap<>();
    keyframes.forEach((uniform, keyframe) -> images.put(uniform, image.apply(keyframe)));
    return new Settings(images);
  }

  /** Starts the drive as early as it takes to end it at a typical point of a fade. */
  private KeyframeScheduler settled(CacheInputs inputs, CacheSettings settings) {
    int least = FRAMES_TO_SETTLE + PERIODS_TO_SETTLE * settings.frames();
    KeyframeScheduler trial = settings.scheduler(inputs.plan(), view);
    int length = least;
    double nearest = Double.MAX_VALUE;
    for (int frame = 0; frame < least + settings.frames(); frame++) {
      trial.advance(inputs.watched(drive.frame(frame - least)));
      if (frame >= least && Math.abs(trial.fade() - TYPICAL_FADE) < nearest) {
        nearest = Math.abs(trial.fade() - TYPICAL_FADE);
        length = frame;
      }
    }
    KeyframeScheduler scheduler = settings.scheduler(inputs.plan(), view);
    for (int frame = -length; frame <= 0; frame++) {
      scheduler.advance(inputs.watched(drive.frame(frame)));
    }
    return scheduler;
  }

  @Override
  public void close() {
    display.close();
    passes.forEach(Renderer::close);
  }
}

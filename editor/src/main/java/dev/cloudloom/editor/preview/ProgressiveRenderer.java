package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.CapturedValues;
import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.cost.WorkProfile;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Draws a request as finely as a budget of time allows, in bands so that it can stop early. It
 * keeps the renderer of the last subject, so a change of settings compiles nothing. It belongs to
 * one thread.
 */
final class ProgressiveRenderer implements AutoCloseable {
  /** Beyond this much work a pixel, a single call of a driver could take seconds. */
  private static final double SAFE_WORK = 1e7;

  /** No call of a renderer should take longer, since none can be interrupted. */
  private static final double BAND_NANOS = 30e6;

  /** A trial that takes this long measures mostly pixels, and not a call's fixed overhead. */
  private static final double TRIAL_NANOS = 1.5e6;

  /** A trial that finds a unit of work slower than this was held up by the system. */
  private static final double SLOWEST_NANOS = 1;

  /** How much work the interpreter may spend on finding a {@link DisplayRange}. */
  private static final double RANGE_WORK = 150_000;

  private static final int RANGE_SAMPLES = 60;

  private final Supplier<PreviewDevice> preferred;
  private final Runnable onCompile;
  private final Map<Integer, ChannelStats> channels = new HashMap<>();
  private @Nullable PreviewSubject subject;
  private @Nullable SamplingProgram sampling;
  private @Nullable Renderer renderer;
  private PreviewDevice device = PreviewDevice.GL;

  /**
   * The limits on one drawing.
   *
   * @param nanos the time that it should take
   * @param coarsest the largest coarseness that is of any use
   * @param forced whether to draw a graph that is too heavy to draw unasked
   * @param stale asked between bands whether to give up
   */
  record Budget(double nanos, int coarsest, boolean forced, BooleanSupplier stale) {
    static Budget of(double nanos) {
      return new Budget(nanos, Integer.MAX_VALUE, false, () -> false);
    }
  }

  /** The estimates and timings of one channel, kept between drawings. */
  private static final class ChannelStats {
    final boolean animated;
    final double bound;
    @Nullable PictureRecipe recipe;
    @Nullable WorkProfile profile;
    boolean tooLargeToProfile;
    @Nullable Settings estimated;
    double work;
    double safe = SAFE_WORK;
    DisplayRange range = DisplayRange.UNIT;
    double nanosPerPixel;
    int coarseness = 1;

    ChannelStats(SamplingProgram sampling, int channel) {
      animated = sampling.reads(channel, new Expr.Input(Builtin.TIME));
      bound = new CostModel().worstTime(sampling.roots(channel));
    }
  }

  ProgressiveRenderer(Supplier<PreviewDevice> preferred, Runnable onCompile) {
    this.preferred = preferred;
    this.onCompile = onCompile;
  }

  /**
   * Null if it became stale.
   *
   * @throws InputException if no device can draw it
   * @throws LaneRenderer.TooMuchWork if it is too heavy to draw unasked
   */
  @Nullable PreviewResult draw(PreviewRequest request, double time, Budget budget) {
    SamplingProgram program = samplingOf(request);
    ChannelStats stats = statsOf(request);
    estimateWork(program, stats, request, time, budget.forced());
    try {
      return pass(program, stats, request, time, budget);
    } catch (InputException refused) {
      if (device != PreviewDevice.GL) {
        throw refused;
      }
      // A driver limits uniforms, textures and loop iterations, and a kernel does not.
      close();
      device = PreviewDevice.CPU;
      channels.values().forEach(each -> each.nanosPerPixel = 0);
      return pass(program, stats, request, time, budget);
    }
  }

  /**
   * Draws nothing, but refuses as {@link #draw} would a request that might hang a driver.
   *
   * @throws LaneRenderer.TooMuchWork if it is too heavy to draw unasked
   */
  void requireLight(PreviewRequest request, double time) {
    estimateWork(samplingOf(request), statsOf(request), request, time, false);
  }

  /** Equal for requests that have the same picture, even if other parts of their graphs differ. */
  List<Object> keyOf(PreviewRequest request, double time) {
    SamplingProgram program = samplingOf(request);
    ChannelStats stats = statsOf(request);
    if (stats.recipe == null) {
      stats.recipe = PictureRecipe.of(program.roots(request.channel()));
    }
    PreviewSubject shown = request.subject();
    return List.of(
        stats.recipe.code(),
        stats.recipe.values(SamplingProgram.complete(request.settings(0)).with(program.baked())),
        stats.animated ? time : 0,
        List.of(program.isColor(request.channel()), shown.blend(), shown.whole(), request.grid()));
  }

  /** Wraps a request's picture that another renderer has drawn at full resolution. */
  PreviewResult resultOf(
      PreviewRequest request, double time, Picture picture, PreviewDevice drawnOn, long nanos) {
    return new PreviewResult(
        samplingOf(request),
        request,
        time,
        new PreviewResult.Rendering(
            1, List.of(picture), DisplayRange.UNIT, statsOf(request).animated, drawnOn, nanos));
  }

  /** Starts afresh if the request's code is new. */
  private SamplingProgram samplingOf(PreviewRequest request) {
    if (sampling == null || subject == null || !subject.hasCodeOf(request.subject())) {
      close();
      channels.clear();
      sampling = new SamplingProgram(request.subject());
      subject = request.subject();
      device = preferred.get();
    }
    return sampling;
  }

  private ChannelStats statsOf(PreviewRequest request) {
    SamplingProgram program = samplingOf(request);
    return channels.computeIfAbsent(
        request.channel(), channel -> new ChannelStats(program, channel));
  }

  /**
   * Estimates the work of a pixel. If that may hang a driver, a few pixels are tried on the
   * interpreter, which can give up. Then finds the display range of a channel that is no colour.
   */
  private static void estimateWork(
      SamplingProgram sampling,
      ChannelStats stats,
      PreviewRequest request,
      double time,
      boolean forced) {
    Settings settings = request.settings(0);
    if (settings.equals(stats.estimated)) {
      return;
    }
    double before = stats.work;
    boolean numeric = !sampling.isColor(request.channel());
    stats.work =
        stats.bound > (numeric ? RANGE_WORK : SAFE_WORK)
            ? work(sampling, stats, request)
            : stats.bound;
    if (stats.work > stats.safe && !forced) {
      PreviewDevice.INTERPRETER
          .open(sampling.program())
          .draw(
              sampling.frame(
                  settings,
                  time,
                  request.channel(),
                  request.subject().whole().within(12),
                  stats.range));
    }
    stats.safe = Math.max(stats.safe, stats.work);
    if (stats.work > 4 * before) {
      stats.nanosPerPixel = 0;
    }
    if (numeric && (stats.work <= SAFE_WORK || !forced)) {
      SampleGrid grid =
          request.subject().whole().within(Math.clamp(RANGE_WORK / stats.work, 12, RANGE_SAMPLES));
      Function<FieldSlice, double[]> samples =
          slice ->
              sampling.numbers(
                  settings, time, request.channel(), grid, new DisplayRange(0, 1, slice));
      // The slice is chosen once, so that a drag does not move it.
      FieldSlice slice =
          stats.estimated == null
                  && sampling.reads(request.channel(), new Expr.Uniform(CapturedValues.DEPTH))
              ? FieldSlice.choose(samples, sampling.components(request.channel()))
              : stats.range.slice();
      stats.range =
          DisplayRange.around(
              Arrays.stream(samples.apply(slice)).filter(Double::isFinite).toArray(), slice);
    }
    stats.estimated = settings;
  }

  private static double work(SamplingProgram sampling, ChannelStats stats, PreviewRequest request) {
    if (stats.profile == null && !stats.tooLargeToProfile) {
      try {
        stats.profile = new WorkProfile(sampling.roots(request.channel()), _ -> false);
      } catch (InputException _) {
        stats.tooLargeToProfile = true;
      }
    }
    if (stats.profile == null) {
      return stats.bound;
    }
    WorkProfile.Work work = stats.profile.total(SamplingProgram.complete(request.settings(0)));
    return work.perPixel() + work.perFrame();
  }

  private @Nullable PreviewResult pass(
      SamplingProgram sampling,
      ChannelStats stats,
      PreviewRequest request,
      double time,
      Budget budget) {
    if (renderer == null) {
      onCompile.run();
      renderer = device.open(sampling.program());
    }
    Renderer open = renderer;
    if (stats.nanosPerPixel == 0) {
      stats.nanosPerPixel =
          trial(
              request.grid(),
              grid ->
                  open.draw(
                      sampling.frame(
                          request.settings(0), time, request.channel(), grid, stats.range)));
      stats.nanosPerPixel = Math.min(stats.nanosPerPixel, SLOWEST_NANOS * (stats.work + 20));
    }
    double pixels = (double) request.grid().pixels() * request.instances().size();
    double ideal = Math.sqrt(pixels * stats.nanosPerPixel / budget.nanos());
    // Staying as it was while that is nearly right keeps an animation from flickering.
    if (ideal > stats.coarseness * 1.25 || ideal < (stats.coarseness - 1) * 0.85) {
      stats.coarseness = Math.max(1, (int) Math.ceil(ideal));
    }
    int coarseness = Math.min(stats.coarseness, budget.coarsest());
    SampleGrid grid = request.grid().coarser(coarseness);
    // A rasteriser shades blocks of four rows, and the interpreter runs of hundreds of pixels.
    int band =
        4
            * (int)
                Math.ceil(
                    Math.clamp(BAND_NANOS / stats.nanosPerPixel, 512, 1e7) / grid.columns() / 4);
    long start = System.nanoTime();
    List<Picture> pictures = new ArrayList<>();
    for (int instance = 0; instance < request.instances().size(); instance++) {
      var picture = new Picture(grid.columns(), grid.rows());
      for (int row = 0; row < grid.rows(); row += band) {
        if (budget.stale().getAsBoolean()) {
          return null;
        }
        SampleGrid part = grid.band(row, Math.min(band, grid.rows() - row));
        int[] argb =
            open.draw(
                    sampling.frame(
                        request.settings(instance), time, request.channel(), part, stats.range))
                .argb();
        System.arraycopy(argb, 0, picture.argb(), row * grid.columns(), argb.length);
      }
      pictures.add(picture);
    }
    long nanos = System.nanoTime() - start;
    // One frame that the system held up should not coarsen the next.
    double measured =
        Math.min((double) nanos / grid.pixels() / pictures.size(), 3 * stats.nanosPerPixel);
    stats.nanosPerPixel =
        measured < stats.nanosPerPixel ? measured : (measured + 2 * stats.nanosPerPixel) / 3;
    return new PreviewResult(
        sampling,
        request,
        time,
        new PreviewResult.Rendering(
            coarseness, pictures, stats.range, stats.animated, device, nanos));
  }

  /** The time of one pixel, from ever larger draws. A driver compiles during its first. */
  private static double trial(SampleGrid whole, Consumer<SampleGrid> draw) {
    draw.accept(whole.within(1));
    for (int pixels = 32; ; pixels *= 8) {
      SampleGrid grid = whole.within(pixels);
      long start = System.nanoTime();
      draw.accept(grid);
      double nanos = Math.max(1, System.nanoTime() - start);
      if (nanos > (pixels < 256 ? 20 : 1) * TRIAL_NANOS || pixels * 8 >= whole.pixels()) {
        return nanos / grid.pixels();
      }
    }
  }

  /** Frees the renderer. */
  @Override
  public void close() {
    if (renderer != null) {
      renderer.close();
      renderer = null;
    }
  }
}

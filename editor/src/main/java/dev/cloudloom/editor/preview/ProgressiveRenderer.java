package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.Tapped;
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
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Draws shots as finely as a budget of time allows. It keeps the renderer of the last subject, so a
 * change of settings compiles nothing. It belongs to one thread.
 */
final class ProgressiveRenderer implements AutoCloseable {
  /** Work of one pixel, beyond which a single call of a driver could take seconds. */
  private static final double SAFE_WORK = 1e7;

  /** No call of a renderer should take longer, since none can be interrupted. */
  private static final double BAND_NANOS = 30e6;

  /** A trial that takes this long is mostly pixels, not the fixed price of a call. */
  private static final double TRIAL_NANOS = 1.5e6;

  /** A trial that finds a unit of work slower than this was held up by the system. */
  private static final double SLOWEST_NANOS = 1;

  /** How much work the interpreter may spend on finding levels. */
  private static final double LEVELS_WORK = 150_000;

  private static final int LEVELS_SAMPLES = 60;

  private final Supplier<PreviewDevice> preferred;
  private final Runnable onCompile;
  private final Map<Integer, Known> channels = new HashMap<>();
  private @Nullable PreviewSubject subject;
  private @Nullable SamplingProgram sampling;
  private @Nullable Renderer renderer;
  private PreviewDevice device = PreviewDevice.GL;

  /**
   * How to draw one shot.
   *
   * @param coarsest the most coarseness that is of any use
   * @param forced whether to draw what is too heavy
   * @param stale asked between bands whether to give up
   */
  record Effort(double nanos, int coarsest, boolean forced, BooleanSupplier stale) {
    static Effort of(double nanos) {
      return new Effort(nanos, Integer.MAX_VALUE, false, () -> false);
    }
  }

  /** What has been learnt of one channel. */
  private static final class Known {
    final boolean animated;
    final double bound;
    @Nullable WorkProfile profile;
    @Nullable Settings estimated;
    double work;
    double safe = SAFE_WORK;
    DisplayRange levels = DisplayRange.UNIT;
    double nanosPerPixel;
    int coarseness = 1;

    Known(SamplingProgram sampling, int channel) {
      animated = sampling.reads(channel, new Expr.Input(Builtin.TIME));
      bound = WorkProfile.bound(sampling.roots(channel));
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
  @Nullable PreviewResult draw(PreviewRequest request, double time, Effort effort) {
    if (sampling == null || subject == null || !subject.hasCodeOf(request.subject())) {
      close();
      channels.clear();
      sampling = new SamplingProgram(request.subject());
      subject = request.subject();
      device = preferred.get();
    }
    SamplingProgram through = sampling;
    Known known =
        channels.computeIfAbsent(request.channel(), channel -> new Known(through, channel));
    estimateWork(through, known, request, time, effort.forced());
    try {
      return pass(through, known, request, time, effort);
    } catch (InputException refused) {
      if (device != PreviewDevice.GL) {
        throw refused;
      }
      // A driver has limits that a kernel has not: on uniforms, textures and the turns of loops.
      close();
      device = PreviewDevice.CPU;
      channels.values().forEach(each -> each.nanosPerPixel = 0);
      return pass(through, known, request, time, effort);
    }
  }

  /**
   * Has the interpreter, which gives up where a driver cannot, try what may be too heavy. Then
   * finds the levels of what is no colour.
   */
  private static void estimateWork(
      SamplingProgram sampling, Known known, PreviewRequest request, double time, boolean forced) {
    Settings settings = request.settings(0);
    if (settings.equals(known.estimated)) {
      return;
    }
    double before = known.work;
    boolean numeric = !sampling.isColor(request.channel());
    known.work =
        known.bound > (numeric ? LEVELS_WORK : SAFE_WORK)
            ? work(sampling, known, request)
            : known.bound;
    if (known.work > known.safe && !forced) {
      PreviewDevice.INTERPRETER
          .open(sampling.program())
          .draw(
              sampling.frame(
                  settings,
                  time,
                  request.channel(),
                  request.subject().whole().within(12),
                  known.levels));
    }
    known.safe = Math.max(known.safe, known.work);
    if (known.work > 4 * before) {
      known.nanosPerPixel = 0;
    }
    if (numeric && (known.work <= SAFE_WORK || !forced)) {
      SampleGrid grid =
          request
              .subject()
              .whole()
              .within(Math.clamp(LEVELS_WORK / known.work, 12, LEVELS_SAMPLES));
      DoubleFunction<double[]> samples =
          depth ->
              Arrays.stream(
                      sampling.numbers(
                          settings, time, request.channel(), grid, new DisplayRange(0, 1, depth)))
                  .filter(Double::isFinite)
                  .toArray();
      // The depth is chosen once, so that a drag does not move the slice.
      double depth =
          known.estimated == null
                  && sampling.reads(request.channel(), new Expr.Uniform(Tapped.DEPTH))
              ? DisplayRange.depth(samples)
              : known.levels.depth();
      known.levels = DisplayRange.around(samples.apply(depth), depth);
    }
    known.estimated = settings;
  }

  private static double work(SamplingProgram sampling, Known known, PreviewRequest request) {
    try {
      if (known.profile == null) {
        known.profile = new WorkProfile(sampling.roots(request.channel()), _ -> false);
      }
    } catch (InputException tooLarge) {
      return known.bound;
    }
    WorkProfile.Work work = known.profile.total(SamplingProgram.complete(request.settings(0)));
    return work.perPixel() + work.perFrame();
  }

  private @Nullable PreviewResult pass(
      SamplingProgram sampling, Known known, PreviewRequest request, double time, Effort effort) {
    if (renderer == null) {
      onCompile.run();
      renderer = device.open(sampling.program());
    }
    Renderer open = renderer;
    if (known.nanosPerPixel == 0) {
      known.nanosPerPixel =
          trial(
              request.grid(),
              grid ->
                  open.draw(
                      sampling.frame(
                          request.settings(0), time, request.channel(), grid, known.levels)));
      known.nanosPerPixel = Math.min(known.nanosPerPixel, SLOWEST_NANOS * (known.work + 20));
    }
    double pixels = (double) request.grid().pixels() * request.instances().size();
    double ideal = Math.sqrt(pixels * known.nanosPerPixel / effort.nanos());
    // Staying as it was while that is nearly right keeps an animation from flickering.
    if (ideal > known.coarseness * 1.25 || ideal < (known.coarseness - 1) * 0.85) {
      known.coarseness = Math.max(1, (int) Math.ceil(ideal));
    }
    int coarseness = Math.min(known.coarseness, effort.coarsest());
    SampleGrid grid = request.grid().coarser(coarseness);
    // A rasteriser shades blocks of four rows, and the interpreter runs of hundreds of pixels.
    int band =
        4
            * (int)
                Math.ceil(
                    Math.clamp(BAND_NANOS / known.nanosPerPixel, 512, 1e7) / grid.columns() / 4);
    long start = System.nanoTime();
    List<Picture> pictures = new ArrayList<>();
    for (int instance = 0; instance < request.instances().size(); instance++) {
      var picture = new Picture(grid.columns(), grid.rows());
      for (int row = 0; row < grid.rows(); row += band) {
        if (effort.stale().getAsBoolean()) {
          return null;
        }
        SampleGrid part = grid.band(row, Math.min(band, grid.rows() - row));
        int[] argb =
            open.draw(
                    sampling.frame(
                        request.settings(instance), time, request.channel(), part, known.levels))
                .argb();
        System.arraycopy(argb, 0, picture.argb(), row * grid.columns(), argb.length);
      }
      pictures.add(picture);
    }
    long nanos = System.nanoTime() - start;
    // One frame that the system held up should not coarsen the next.
    double measured =
        Math.min((double) nanos / grid.pixels() / pictures.size(), 3 * known.nanosPerPixel);
    known.nanosPerPixel =
        measured < known.nanosPerPixel ? measured : (measured + 2 * known.nanosPerPixel) / 3;
    return new PreviewResult(
        sampling,
        request,
        time,
        new PreviewResult.Pass(coarseness, pictures, known.levels, known.animated, device, nanos));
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

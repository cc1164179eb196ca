package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.Tapped;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.editor.cost.Profile;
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
final class Easel implements AutoCloseable {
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

  private final Supplier<Device> preferred;
  private final Runnable onCompile;
  private final Map<Integer, Known> channels = new HashMap<>();
  private @Nullable Subject subject;
  private @Nullable Lens lens;
  private @Nullable Renderer renderer;
  private Device device = Device.GL;

  /**
   * How to draw one shot.
   *
   * @param coarsest the most coarseness that is of any use
   * @param daring whether to draw what is too heavy
   * @param stale asked between bands whether to give up
   */
  record Effort(double nanos, int coarsest, boolean daring, BooleanSupplier stale) {
    static Effort of(double nanos) {
      return new Effort(nanos, Integer.MAX_VALUE, false, () -> false);
    }
  }

  /** What has been learnt of one channel. */
  private static final class Known {
    final boolean animated;
    final double bound;
    @Nullable Profile profile;
    @Nullable Settings weighed;
    double work;
    double safe = SAFE_WORK;
    Levels levels = Levels.UNIT;
    double nanosPerPixel;
    int coarseness = 1;

    Known(Lens lens, int channel) {
      animated = lens.reads(channel, new Expr.Input(Builtin.TIME));
      bound = Profile.bound(lens.roots(channel));
    }
  }

  Easel(Supplier<Device> preferred, Runnable onCompile) {
    this.preferred = preferred;
    this.onCompile = onCompile;
  }

  /**
   * Null if it became stale.
   *
   * @throws InputException if no device can draw it
   * @throws LaneRenderer.TooMuchWork if it is too heavy to draw unasked
   */
  @Nullable Drawn draw(Shot shot, float time, Effort effort) {
    if (lens == null || subject == null || !subject.hasCodeOf(shot.subject())) {
      close();
      channels.clear();
      lens = new Lens(shot.subject());
      subject = shot.subject();
      device = preferred.get();
    }
    Lens through = lens;
    Known known = channels.computeIfAbsent(shot.channel(), channel -> new Known(through, channel));
    weigh(through, known, shot, time, effort.daring());
    try {
      return pass(through, known, shot, time, effort);
    } catch (InputException refused) {
      if (device != Device.GL) {
        throw refused;
      }
      // A driver has limits that a kernel has not: on uniforms, textures and the turns of loops.
      close();
      device = Device.CPU;
      channels.values().forEach(each -> each.nanosPerPixel = 0);
      return pass(through, known, shot, time, effort);
    }
  }

  /**
   * Has the interpreter, which gives up where a driver cannot, try what may be too heavy. Then
   * finds the levels of what is no colour.
   */
  private static void weigh(Lens lens, Known known, Shot shot, float time, boolean daring) {
    Settings settings = shot.settings(0);
    if (settings.equals(known.weighed)) {
      return;
    }
    double before = known.work;
    boolean numeric = !lens.isColor(shot.channel());
    known.work =
        known.bound > (numeric ? LEVELS_WORK : SAFE_WORK) ? work(lens, known, shot) : known.bound;
    if (known.work > known.safe && !daring) {
      Device.INTERPRETER
          .open(lens.program())
          .draw(
              lens.frame(
                  settings, time, shot.channel(), shot.subject().whole().within(12), known.levels));
    }
    known.safe = Math.max(known.safe, known.work);
    if (known.work > 4 * before) {
      known.nanosPerPixel = 0;
    }
    if (numeric && (known.work <= SAFE_WORK || !daring)) {
      Grid grid =
          shot.subject().whole().within(Math.clamp(LEVELS_WORK / known.work, 12, LEVELS_SAMPLES));
      DoubleFunction<double[]> samples =
          depth ->
              Arrays.stream(
                      lens.numbers(settings, time, shot.channel(), grid, new Levels(0, 1, depth)))
                  .filter(Double::isFinite)
                  .toArray();
      // The depth is chosen once, so that a drag does not move the slice.
      double depth =
          known.weighed == null && lens.reads(shot.channel(), new Expr.Uniform(Tapped.DEPTH))
              ? Levels.depth(samples)
              : known.levels.depth();
      known.levels = Levels.around(samples.apply(depth), depth);
    }
    known.weighed = settings;
  }

  private static double work(Lens lens, Known known, Shot shot) {
    try {
      if (known.profile == null) {
        known.profile = new Profile(lens.roots(shot.channel()), _ -> false);
      }
    } catch (InputException tooLarge) {
      return known.bound;
    }
    Profile.Work work = known.profile.total(Lens.complete(shot.settings(0)));
    return work.perPixel() + work.perFrame();
  }

  private @Nullable Drawn pass(Lens lens, Known known, Shot shot, float time, Effort effort) {
    if (renderer == null) {
      onCompile.run();
      renderer = device.open(lens.program());
    }
    Renderer open = renderer;
    if (known.nanosPerPixel == 0) {
      known.nanosPerPixel =
          trial(
              shot.grid(),
              grid ->
                  open.draw(
                      lens.frame(shot.settings(0), time, shot.channel(), grid, known.levels)));
      known.nanosPerPixel = Math.min(known.nanosPerPixel, SLOWEST_NANOS * (known.work + 20));
    }
    double pixels = (double) shot.grid().pixels() * shot.instances().size();
    double ideal = Math.sqrt(pixels * known.nanosPerPixel / effort.nanos());
    // Staying as it was while that is nearly right keeps an animation from flickering.
    if (ideal > known.coarseness * 1.25 || ideal < (known.coarseness - 1) * 0.85) {
      known.coarseness = Math.max(1, (int) Math.ceil(ideal));
    }
    int coarseness = Math.min(known.coarseness, effort.coarsest());
    Grid grid = shot.grid().coarser(coarseness);
    // A rasteriser shades blocks of four rows, and the interpreter runs of hundreds of pixels.
    int band =
        4
            * (int)
                Math.ceil(
                    Math.clamp(BAND_NANOS / known.nanosPerPixel, 512, 1e7) / grid.columns() / 4);
    long start = System.nanoTime();
    List<Picture> pictures = new ArrayList<>();
    for (int instance = 0; instance < shot.instances().size(); instance++) {
      var picture = new Picture(grid.columns(), grid.rows());
      for (int row = 0; row < grid.rows(); row += band) {
        if (effort.stale().getAsBoolean()) {
          return null;
        }
        Grid part = grid.band(row, Math.min(band, grid.rows() - row));
        int[] argb =
            open.draw(lens.frame(shot.settings(instance), time, shot.channel(), part, known.levels))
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
    return new Drawn(
        lens,
        shot,
        time,
        new Drawn.Pass(coarseness, pictures, known.levels, known.animated, device, nanos));
  }

  /** The time of one pixel, from ever larger draws. A driver compiles during its first. */
  private static double trial(Grid whole, Consumer<Grid> draw) {
    draw.accept(whole.within(1));
    for (int pixels = 32; ; pixels *= 8) {
      Grid grid = whole.within(pixels);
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

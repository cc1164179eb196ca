package dev.cloudloom.render.score;

import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.LiveRenderer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How close a live picture is to the exact one. Every frame is played, but only a few are shown and
 * compared: the first, one after two seconds, and pairs of neighbours spread over a period of the
 * steady state, so that each phase of the fade between keyframes counts.
 *
 * @param db the peak signal-to-noise ratio in the steady state
 * @param edges the live picture's RMS gradient over the exact one's; below 1 it is softer
 * @param flicker the RMS of {@link ImageMetrics#meanSquaredFlicker}, in levels of 255
 * @param firstDb of the first frame after a start or a cut
 * @param sharpenedDb of the frame two seconds later
 */
public record LiveScore(
    double db, double edges, double flicker, double firstDb, double sharpenedDb) {
  private static final int PAIRS = 4;

  /** So that the pairs of a quick schedule still look in different directions. */
  private static final int SHORTEST_SPAN = 2 * CameraMotion.FPS;

  private static final int SHARPENED = 2 * CameraMotion.FPS;

  private record Compared(Picture live, Picture exact) {
    double error() {
      return ImageMetrics.meanSquaredError(live, exact);
    }
  }

  /**
   * Plays a program's frames.
   *
   * @param live a renderer of the program that has drawn nothing yet
   * @param exact draws the same graph without its caches
   * @param frames as from {@link CameraMotion#frames}
   */
  public static LiveScore of(
      Program program, LiveRenderer live, Renderer exact, IntFunction<Frame> frames) {
    SteadyState steady = SteadyState.of(program);
    // A whole number of periods would put every pair at the same phase.
    int stride =
        steady.period() * (SHORTEST_SPAN / steady.period() / PAIRS)
            + Math.ceilDiv(steady.period(), PAIRS);
    List<Integer> pairs =
        IntStream.range(0, PAIRS).mapToObj(i -> steady.pictureFrom() + i * stride).toList();
    SortedSet<Integer> shown = new TreeSet<>(List.of(0, SHARPENED));
    pairs.forEach(number -> shown.addAll(List.of(number, number + 1)));

    Map<Integer, Double> errors = new HashMap<>();
    double liveGradient = 0;
    double exactGradient = 0;
    double flicker = 0;
    Compared before = null;
    for (int number = 0; number <= shown.last(); number++) {
      Frame frame = frames.apply(number);
      if (!shown.contains(number)) {
        live.advance(frame);
        continue;
      }
      var now = new Compared(live.draw(frame), exact.draw(frame));
      errors.put(number, now.error());
      if (before != null && pairs.contains(number - 1)) {
        liveGradient += ImageMetrics.meanSquaredGradient(now.live);
        exactGradient += ImageMetrics.meanSquaredGradient(now.exact);
        flicker += ImageMetrics.meanSquaredFlicker(before.live, now.live, before.exact, now.exact);
      }
      before = now;
    }
    return new LiveScore(
        decibels(errors, pairs),
        exactGradient == 0 ? 1 : Math.sqrt(liveGradient / exactGradient),
        Math.sqrt(flicker / PAIRS),
        decibels(errors, List.of(0)),
        decibels(errors, List.of(SHARPENED)));
  }

  private static double decibels(Map<Integer, Double> errors, List<Integer> numbers) {
    return ImageMetrics.decibels(
        numbers.stream()
            .mapToDouble(n -> errors.getOrDefault(n, Double.NaN))
            .average()
            .orElseThrow());
  }
}

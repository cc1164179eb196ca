package dev.cloudloom.tuner;

import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderPass.Domain;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.score.ImageMetrics;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores versions of a graph against its exact picture, and keeps the best that fits a budget.
 *
 * <p>A budget buys so many texels a frame. They can make a fine keyframe that is often out of date,
 * or a coarse one that is fresh. Each version is first drawn at one such split, and only the
 * winner's is then searched, since a new version needs new kernels and a new split does not.
 */
final class ScheduleSearch implements AutoCloseable {
  /** From fine to coarse. */
  private static final List<Double> DETAILS =
      List.of(3.0, 2.5, 2.0, 1.6, 1.3, 1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2);

  /** The search starts from the finest keyframe that is drawn in about three seconds. */
  private static final int USUAL_FRAMES = 180;

  /**
   * In dB, what a version must gain over an earlier one. Those leave more to each pixel, which may
   * be a sun that the scored view does not show.
   */
  private static final double CLEAR_GAIN = 1;

  private static final int MOST_FRAMES = 512;
  private static final double MOST_BYTES = 96e6;

  /** A larger view is scored on a grid of so many of its pixels. */
  private static final int MOST_PIXELS_SCORED = 384 * 216;

  private final Program program;
  private final Frame view;
  private final double budget;
  private final Function<Program, Renderer> engine;
  private final long deadline;
  private final Frame scored;
  private final Picture truth;
  private @Nullable Version leader;
  private long longestTrial;
  private double leastCost = Double.POSITIVE_INFINITY;

  /** One version with one choice of settings, and what it came to. */
  record Trial(
      GraphText text,
      List<String> notes,
      boolean onScreen,
      CacheSettings settings,
      double cost,
      double decibels) {
    /** The graph's text with these settings in it. */
    String written() {
      return text.with(settings, onScreen).graph().text();
    }
  }

  /**
   * @param choices those that fit the budget, from fine to coarse
   */
  private record Version(
      DriveReplay replay, PlanCost cost, List<CacheSettings> choices, Trial best) {}

  /**
   * @param budget in the units of {@link PlanCost}
   * @param deadline as {@link System#nanoTime} tells it
   */
  ScheduleSearch(
      Program program,
      Frame view,
      double budget,
      Renderer exact,
      Function<Program, Renderer> engine,
      long deadline) {
    this.program = program;
    this.view = view;
    this.budget = budget;
    this.engine = engine;
    this.deadline = deadline;
    double scale =
        Math.min(1, Math.sqrt((double) MOST_PIXELS_SCORED / view.width() / view.height()));
    scored =
        view.withSize(
            (int) Math.ceil(view.width() * scale), (int) Math.ceil(view.height() * scale));
    truth = exact.draw(scored);
  }

  /** Tries a version of the graph that has a cache, unless time is up and another has fitted. */
  void attempt(GraphText text, double travel, List<String> notes) {
    if (leader != null && isLate()) {
      return;
    }
    Program cached = text.withCacheInput("detail", "1").compile();
    Optional<LivePlan> found = LivePlan.of(cached, LivePlan.Cameras.SEPARATE);
    if (found.isEmpty()) {
      return;
    }
    LivePlan plan = found.get();
    boolean onScreen = plan.caches().stream().allMatch(ScheduleSearch::isOnScreen);
    var cost = new PlanCost(plan, view);
    List<CacheSettings> choices = choices(cost);
    if (choices.isEmpty()) {
      return;
    }
    CacheSettings first =
        choices.stream()
            .filter(each -> each.frames() <= USUAL_FRAMES)
            .findFirst()
            .orElse(choices.getLast());
    var drive = new TestDrive(program, scored.withFallback(cached.defaults()), travel);
    DriveReplay replay =
        plan.caches().stream().anyMatch(ScheduleSearch::isOnScreen)
            ? new FrameReplay(text, onScreen, view, drive, engine)
            : new KeyframeReplay(plan, view, drive, engine);
    var trial = new Trial(text, notes, onScreen, first, cost.of(first), score(replay, first));
    if (leader != null && leader.best().decibels() + CLEAR_GAIN >= trial.decibels()) {
      replay.close();
    } else {
      close();
      leader = new Version(replay, cost, choices, trial);
    }
  }

  private static boolean isOnScreen(CachePlan cache) {
    return cache.domain() == Domain.SCREEN;
  }

  /** For each size that some detail rounds to, the fewest frames that fit. */
  private List<CacheSettings> choices(PlanCost cost) {
    leastCost = Math.min(leastCost, cost.of(new CacheSettings(DETAILS.getLast(), MOST_FRAMES)));
    Set<Double> sizes = new HashSet<>();
    return DETAILS.stream()
        .flatMap(
            detail ->
                IntStream.rangeClosed(1, MOST_FRAMES)
                    .mapToObj(frames -> new CacheSettings(detail, frames))
                    .filter(each -> cost.of(each) <= budget && cost.bytes(each) <= MOST_BYTES)
                    .limit(1))
        .filter(each -> sizes.add(cost.bytes(each)))
        .toList();
  }

  /** Whether some version has scored this much. */
  boolean scores(double decibels) {
    return leader != null && leader.best().decibels() >= decibels;
  }

  /** The cost of the cheapest schedule of any version, however it looks. */
  double leastCost() {
    return leastCost;
  }

  /** The best so far. Empty if no version has fitted the budget. */
  Optional<Trial> best() {
    return Optional.ofNullable(leader).map(Version::best);
  }

  /** Moves the best version's split, coarser and then finer, for as long as that scores better. */
  void refine() {
    // The screen domain has no split: its finest choice is its best.
    if (leader == null || leader.best().onScreen()) {
      return;
    }
    Trial first = leader.best();
    Trial best = first;
    List<CacheSettings> choices = leader.choices();
    for (int step = 1; step >= -1 && best.equals(first); step -= 2) {
      for (int i = choices.indexOf(first.settings()) + step;
          i >= 0 && i < choices.size() && !isLate();
          i += step) {
        CacheSettings settings = choices.get(i);
        double decibels = score(leader.replay(), settings);
        if (decibels <= best.decibels()) {
          break;
        }
        double cost = leader.cost().of(settings);
        best = new Trial(best.text(), best.notes(), false, settings, cost, decibels);
      }
    }
    leader = new Version(leader.replay(), leader.cost(), choices, best);
  }

  private double score(DriveReplay replay, CacheSettings settings) {
    long start = System.nanoTime();
    Picture live = replay.draw(settings);
    longestTrial = Math.max(longestTrial, System.nanoTime() - start);
    return ImageMetrics.decibels(ImageMetrics.meanSquaredError(live, truth));
  }

  /** Whether another trial might end after the deadline. */
  private boolean isLate() {
    return System.nanoTime() + longestTrial - deadline > 0;
  }

  @Override
  public void close() {
    if (leader != null) {
      leader.replay().close();
    }
  }
}

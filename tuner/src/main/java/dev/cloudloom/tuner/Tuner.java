package dev.cloudloom.tuner;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.format.Formatter;
import dev.cloudloom.render.Renderer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives a graph the best-looking schedule that is some number of times cheaper than its exact
 * picture. A graph's own caches stay where they are. Otherwise the search has three steps: {@link
 * PlacementSearch} finds where a cache could go, {@link CloudMotion} measures how the clouds move,
 * and {@link ScheduleSearch} draws the likeliest combinations and keeps the best.
 */
public final class Tuner {
  /**
   * Counted work is not time: tiles have overheads, and their rays branch apart more than a view's
   * do.
   */
  private static final double MARGIN = 1.6;

  /** Below this, a live picture is no longer the graph's picture. */
  private static final double LEAST_DECIBELS = 25;

  private static final double GOOD_DECIBELS = 32;

  /** Above this, caching more would gain nothing that shows, and might blur the sun. */
  private static final double FLAWLESS_DECIBELS = 40;

  /** Each takes two new kernels. */
  private static final int MOST_PLACES = 3;

  private final Compiler compiler;
  private final Function<Program, Renderer> engine;
  private final Duration patience;

  /**
   * @param engine opens the renderers that draw the trials
   * @param patience how long the search may take, once it has some result
   */
  public Tuner(Compiler compiler, Function<Program, Renderer> engine, Duration patience) {
    this.compiler = compiler;
    this.engine = engine;
    this.patience = patience;
  }

  /**
   * Tunes a graph.
   *
   * @param folder what its imports and textures are relative to
   * @param view gives the program's frame at the size to tune for
   * @throws InputException if the graph has errors, or no schedule is both that cheap and close
   */
  public Tuned tune(Source source, Path folder, double speedup, Function<Program, Frame> view) {
    Program program = compiler.compile(source, folder, Overrides.NONE);
    GraphText text = GraphText.of(compiler, source, folder);
    Frame frame = view.apply(program);
    double exactCost = PlanCost.of(program, frame);
    double budget = exactCost / (speedup * MARGIN);
    String goal = "no cache makes `%s` %s times cheaper".formatted(program.name(), times(speedup));
    long deadline = System.nanoTime() + patience.toNanos();

    Optional<PlacementSearch> placement =
        text.caches().isEmpty()
            ? Optional.of(place(program, text, frame, budget))
            : Optional.empty();
    if (placement.isPresent() && placement.get().places().isEmpty()) {
      throw new InputException(goal + whyNowhere(placement.get(), exactCost));
    }
    try (Renderer exact = engine.apply(program);
        var search = new ScheduleSearch(program, frame, budget, exact, engine, deadline)) {
      if (placement.isPresent()) {
        tryPlaces(program, text, placement.get().places(), exact, search);
      } else {
        search.attempt(text, TestDrive.USUAL_TRAVEL, List.of("Kept the graph's own cache."));
        search.refine();
      }
      ScheduleSearch.Trial best =
          search
              .best()
              .orElseThrow(
                  () ->
                      new InputException(
                          goal + "; try --speedup " + reachable(exactCost, search.leastCost())));
      if (best.decibels() < LEAST_DECIBELS) {
        throw new InputException(
            String.format(
                Locale.ROOT,
                "%s and keeps its look: the best scores %.1f dB; ask for a lower speedup",
                goal,
                best.decibels()));
      }
      return new Tuned(
          formattedLike(source, best.written()),
          exactCost / best.cost(),
          best.decibels(),
          notes(program, best));
    }
  }

  /** A file that was in the formatter's style stays so. Any other keeps its own. */
  private static String formattedLike(Source original, String text) {
    return Formatter.format(original).equals(original.text())
        ? Formatter.format(new Source(original.name(), text))
        : text;
  }

  private static PlacementSearch place(Program program, GraphText text, Frame view, double budget) {
    if (LivePlan.of(program, LivePlan.Cameras.SEPARATE).isPresent()) {
      throw new InputException(
          "the cache of `"
              + program.name()
              + "` is inside a node; move it into the graph, or delete it to have one placed");
    }
    return new PlacementSearch(text, view, budget);
  }

  private static void tryPlaces(
      Program program,
      GraphText text,
      List<CacheCandidate> places,
      Renderer exact,
      ScheduleSearch search) {
    // The screen domain keeps no old picture to shift.
    Optional<CloudMotion> motion =
        program.kind() == Kind.SKY
            ? CloudMotion.measure(exact, Frame.of(program))
            : Optional.empty();
    double travel = motion.map(CloudMotion::travel).orElse(TestDrive.USUAL_TRAVEL);
    List<CacheCandidate> tried = spread(places);
    for (CacheCandidate place : tried) {
      if (search.scores(FLAWLESS_DECIBELS)) {
        break;
      }
      List<String> arguments = new ArrayList<>(place.marchDistance(text.graph()));
      List<String> notes = new ArrayList<>(List.of("Cached " + place.described() + "."));
      motion.ifPresent(
          found -> {
            if (arguments.isEmpty()) {
              arguments.add("distance: " + found.distanceText());
              notes.add(
                  "Its `distance` is the clouds' measured height. Change it if they move up or down.");
            }
            Optional<String> parameter = found.velocityParameter(program);
            arguments.add("velocity: " + parameter.orElse(found.velocityText()));
            if (parameter.isEmpty()) {
              notes.add("Its `velocity` was measured. Change it if you change the wind.");
            }
            arguments.add("travel: " + CloudMotion.rounded(travel));
          });
      search.attempt(text.withCache(place, arguments), travel, notes);
    }
    search.refine();
    // What changes too fast for a dome may do better on the screen, and a measurement can mislead.
    CacheCandidate first = tried.getFirst();
    List<String> plain = List.of("Cached " + first.described() + ".");
    if (program.kind() == Kind.SKY && !search.scores(GOOD_DECIBELS)) {
      search.attempt(text.withCache(first, List.of("domain: 3")), travel, plain);
      if (motion.isPresent() && !search.scores(LEAST_DECIBELS)) {
        search.attempt(text.withCache(first, List.of()), travel, plain);
        search.refine();
      }
    }
  }

  /** The first, the last, and others evenly between. */
  private static List<CacheCandidate> spread(List<CacheCandidate> places) {
    return Stream.iterate(0, i -> i < MOST_PLACES, i -> i + 1)
        .map(i -> places.get(i * (places.size() - 1) / (MOST_PLACES - 1)))
        .distinct()
        .toList();
  }

  private static List<String> notes(Program program, ScheduleSearch.Trial best) {
    List<String> notes = new ArrayList<>(best.notes());
    if (Walk.finds(program.roots(), v -> v.expr().equals(new Expr.Input(Builtin.SCENE_DISTANCE)))
        && best.text().caches().stream()
            .anyMatch(cache -> cache.input("reach").orElseThrow().written() == null)) {
      notes.add(
          "Pixels that show terrain stay exact until you set the cache's `reach` to where a ray leaves the clouds.");
    }
    // A texture that is written outside a `param` is named after the binding that holds it.
    List<Parameter> renamed = new ArrayList<>(program.parameters());
    renamed.removeAll(best.text().compile().parameters());
    renamed.forEach(
        texture ->
            notes.add(
                "The texture `%s` has another name now. Declare it as a `param` if your game sets it."
                    .formatted(texture.name())));
    if (best.decibels() < GOOD_DECIBELS) {
      notes.add("Below 32 dB the difference shows. A lower speedup will look better.");
    }
    return notes;
  }

  private static String whyNowhere(PlacementSearch search, double exactCost) {
    return search.refusal().isEmpty() || search.leastLeft() < exactCost / 2
        ? exactCost / search.leastLeft() > 2 * MARGIN
            ? "; try --speedup " + reachable(exactCost, 2 * search.leastLeft())
            : ": it costs little more than reading a cache would"
        : ": " + search.refusal();
  }

  private static String reachable(double exactCost, double cost) {
    return times(Math.max(1, Math.floor(exactCost / cost / MARGIN)));
  }

  private static String times(double speedup) {
    return BigDecimal.valueOf(speedup).stripTrailingZeros().toPlainString();
  }
}

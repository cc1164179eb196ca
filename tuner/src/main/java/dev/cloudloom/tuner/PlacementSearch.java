package dev.cloudloom.tuner;

import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.PortTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the places where one cache takes a graph's costly work off the screen. It walks back from
 * the output. Where a cache leaves too much in every pixel, so would any before it, and the walk
 * stops. Where none can stand, as on a value that reads {@code uv}, it goes on.
 */
final class PlacementSearch {
  /** Each takes a compile. */
  private static final int MOST_TRIED = 60;

  private final List<Found> found = new ArrayList<>();
  private double leastLeft = Double.POSITIVE_INFINITY;
  private String refusal = "";

  private record Found(CacheCandidate place, double left) {}

  /**
   * @param budget the most work that a pixel may keep, in the units of {@link PlanCost}
   */
  PlacementSearch(GraphText text, Frame view, double budget) {
    GraphModel graph = text.graph();
    PortTypes types = text.types();
    Deque<String> waiting = new ArrayDeque<>(graph.sources(graph.output().id()));
    Set<String> seen = new HashSet<>();
    while (!waiting.isEmpty() && seen.size() < MOST_TRIED) {
      GraphNode node = graph.node(waiting.removeFirst());
      if (!isComputed(node) || !seen.add(node.id())) {
        continue;
      }
      Optional<CacheCandidate> place = CacheCandidate.of(graph, types, node);
      Optional<Double> left = place.flatMap(each -> workLeft(text, each, view));
      if (left.isPresent()) {
        leastLeft = Math.min(leastLeft, left.get());
        if (left.get() >= budget) {
          continue;
        }
        found.add(new Found(place.orElseThrow(), left.get()));
      }
      waiting.addAll(graph.sources(node.id()));
    }
  }

  private static boolean isComputed(GraphNode node) {
    return node.loop().isEmpty()
        && switch (node.kind()) {
          case CALL, FORMULA, REROUTE, LOOP_END -> true;
          case CONSTANT, BUILTIN, PARAMETER, INPUT, OUTPUT, LOOP_START -> false;
        };
  }

  private Optional<Double> workLeft(GraphText text, CacheCandidate place, Frame view) {
    try {
      return LivePlan.of(text.withCache(place, List.of()).compile(), LivePlan.Cameras.SEPARATE)
          .map(plan -> PlanCost.ofDisplay(plan, view));
    } catch (InputException e) {
      refusal = refusal.isEmpty() ? e.diagnostics().getFirst().message() : refusal;
      return Optional.empty();
    }
  }

  /** Those that leave the most to each pixel come first, since they blur the least. */
  List<CacheCandidate> places() {
    return found.stream()
        .sorted(Comparator.comparingDouble(Found::left).reversed())
        .map(Found::place)
        .toList();
  }

  /** The least work that any cache left in a pixel; infinite if none could be placed. */
  double leastLeft() {
    return leastLeft;
  }

  /** Why the first place that could not take a cache could not; empty if all could. */
  String refusal() {
    return refusal;
  }
}

package dev.cloudloom.compiler.resolve;

import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Puts things after those that they use, and finds cycles. It does not recurse: chains are long.
 */
public final class TopologicalSort {
  private static final int MOST_SHOWN = 12;

  private TopologicalSort() {}

  /** A use of something, and where it is written. */
  public record Edge<T>(T target, Span span) {}

  /**
   * A cycle.
   *
   * @param members from the one that {@code span} uses, to the one that it is written in
   */
  public record Cycle<T>(List<T> members, Span span) {
    /** Such as "b -> a -> b", starting where the span is. */
    public String shown(Function<T, String> name) {
      List<String> names = new ArrayList<>(List.of(name.apply(members.getLast())));
      members.forEach(member -> names.add(name.apply(member)));
      if (names.size() > MOST_SHOWN) {
        names.subList(MOST_SHOWN / 2, names.size() - MOST_SHOWN / 2).clear();
        names.add(MOST_SHOWN / 2, "...");
      }
      return String.join(" -> ", names);
    }
  }

  private record Visit<T>(T thing, Iterator<Edge<T>> edges) {}

  /**
   * The things and all that they use, in their own order as far as that allows.
   *
   * @param onCycle hears of each cycle once for each of its ends that no earlier one went through
   */
  public static <T> List<T> of(
      Collection<T> things, Function<T, List<Edge<T>>> uses, Consumer<Cycle<T>> onCycle) {
    Set<T> order = new LinkedHashSet<>();
    Set<T> inCycle = new HashSet<>();
    Map<T, Integer> depths = new HashMap<>();
    List<Visit<T>> path = new ArrayList<>();
    Consumer<T> enter =
        thing -> {
          if (!order.contains(thing)) {
            depths.put(thing, path.size());
            path.add(new Visit<>(thing, uses.apply(thing).iterator()));
          }
        };
    for (T start : things) {
      enter.accept(start);
      while (!path.isEmpty()) {
        Visit<T> visit = path.getLast();
        if (!visit.edges().hasNext()) {
          depths.remove(path.removeLast().thing());
          order.add(visit.thing());
          continue;
        }
        Edge<T> edge = visit.edges().next();
        Integer depth = depths.get(edge.target());
        if (depth == null) {
          enter.accept(edge.target());
        } else if (!inCycle.contains(edge.target()) && !inCycle.contains(visit.thing())) {
          List<T> members = path.subList(depth, path.size()).stream().map(Visit::thing).toList();
          inCycle.addAll(members);
          onCycle.accept(new Cycle<>(members, edge.span()));
        }
      }
    }
    return List.copyOf(order);
  }
}

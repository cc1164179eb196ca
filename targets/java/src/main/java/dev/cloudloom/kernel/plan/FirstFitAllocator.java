package dev.cloudloom.kernel.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;

/**
 * The places of one array. One that is found in use is not tried again until that use has ended, or
 * thousands of values that live together would take quadratic time.
 */
final class FirstFitAllocator {
  private record Use(int place, int last) {}

  private final List<LiveIntervals> places = new ArrayList<>();
  private final Set<Integer> worthTrying = new TreeSet<>();
  private final Queue<Use> inUse = new PriorityQueue<>(Comparator.comparingInt(Use::last));

  /**
   * The first place with room for some intervals. They start now, and calls come in order of time.
   */
  int take(LiveIntervals intervals, int now) {
    while (!inUse.isEmpty() && inUse.element().last() < now) {
      worthTrying.add(inUse.remove().place());
    }
    for (Iterator<Integer> each = worthTrying.iterator(); each.hasNext(); ) {
      int place = each.next();
      int last = places.get(place).lastOfLatest(now);
      if (last >= now) {
        each.remove();
        inUse.add(new Use(place, last));
      } else if (places.get(place).absorb(intervals)) {
        return place;
      }
    }
    worthTrying.add(places.size());
    places.add(intervals);
    return places.size() - 1;
  }

  int size() {
    return places.size();
  }
}

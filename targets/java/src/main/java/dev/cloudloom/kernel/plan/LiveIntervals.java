package dev.cloudloom.kernel.plan;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The disjoint intervals of time in which some slots, or one place in an array, are in use. */
final class LiveIntervals {
  private final NavigableMap<Integer, Integer> lastByFirst = new TreeMap<>();

  LiveIntervals(int first, int last) {
    lastByFirst.put(first, last);
  }

  /** The end of the latest stretch that has begun by a time; -1 if none has. */
  int lastOfLatest(int time) {
    Map.Entry<Integer, Integer> latest = lastByFirst.floorEntry(time);
    return latest == null ? -1 : latest.getValue();
  }

  /** Takes on another's stretches if none overlaps its own, and says whether it did. */
  boolean absorb(LiveIntervals other) {
    for (Map.Entry<Integer, Integer> life : other.lastByFirst.entrySet()) {
      if (lastOfLatest(life.getValue()) >= life.getKey()) {
        return false;
      }
    }
    lastByFirst.putAll(other.lastByFirst);
    return true;
  }
}

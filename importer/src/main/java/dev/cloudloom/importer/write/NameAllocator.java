package dev.cloudloom.importer.write;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out names that hide nothing around them. */
final class NameAllocator {
  private final @Nullable NameAllocator outer;
  private final Set<String> taken = new HashSet<>();

  /** The last number tried after each name, so that a thousand of one name take linear time. */
  private final Map<String, Integer> numbers = new HashMap<>();

  NameAllocator(@Nullable NameAllocator outer) {
    this.outer = outer;
  }

  void reserve(Collection<String> names) {
    taken.addAll(names);
  }

  String fresh(String wanted) {
    String name = wanted;
    for (int number = last(wanted); isTaken(name); name = wanted + "_" + number) {
      numbers.put(wanted, ++number);
    }
    taken.add(name);
    return name;
  }

  private int last(String wanted) {
    return Math.max(numbers.getOrDefault(wanted, 1), outer == null ? 1 : outer.last(wanted));
  }

  boolean isOwn(String name) {
    return taken.contains(name);
  }

  boolean isTaken(String name) {
    return taken.contains(name) || (outer != null && outer.isTaken(name));
  }
}

package dev.cloudloom.compiler.ir;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A map for what a walk or a pass learns about each value, in the order of insertion. Compiling is
 * mostly filling such maps, so this one makes no object for an entry. Nothing can be removed.
 */
public final class ValueMap<T> extends AbstractMap<Value, T> {
  private static final int FIRST_CAPACITY = 16;

  // Entries are numbered from 1, so that 0 can end a chain.
  private int[] firstInBucket = new int[FIRST_CAPACITY];
  private int[] nextInBucket = new int[FIRST_CAPACITY];
  private Value[] keys = new Value[FIRST_CAPACITY];
  private Object[] items = new Object[FIRST_CAPACITY];
  private int size;

  public ValueMap() {}

  public ValueMap(int expected) {
    makeRoom(expected);
  }

  public ValueMap(Map<Value, T> entries) {
    entries.forEach(this::put);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return find(key) != 0;
  }

  @Override
  public @Nullable T get(@Nullable Object key) {
    return item(find(key));
  }

  @Override
  public T getOrDefault(@Nullable Object key, T otherwise) {
    int entry = find(key);
    return entry == 0 ? otherwise : item(entry);
  }

  @Override
  public @Nullable T put(Value key, T item) {
    int entry = find(key);
    if (entry == 0) {
      if (size + 1 == keys.length) {
        makeRoom(3 * size);
      }
      entry = ++size;
      keys[entry] = key;
      link(entry);
    }
    T previous = item(entry);
    items[entry] = item;
    return previous;
  }

  @Override
  public void forEach(BiConsumer<? super Value, ? super T> action) {
    for (int entry = 1; entry <= size; entry++) {
      action.accept(keys[entry], item(entry));
    }
  }

  @Override
  public Set<Entry<Value, T>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Iterator<Entry<Value, T>> iterator() {
        return IntStream.rangeClosed(1, size).mapToObj(i -> Map.entry(keys[i], item(i))).iterator();
      }
    };
  }

  private int find(@Nullable Object key) {
    if (!(key instanceof Value value)) {
      return 0;
    }
    int entry = firstInBucket[bucket(value)];
    while (entry != 0 && !keys[entry].equals(value)) {
      entry = nextInBucket[entry];
    }
    return entry;
  }

  /** A builder numbers its values in order, so values that are used together get nearby buckets. */
  private int bucket(Value key) {
    return key.hashCode() & (firstInBucket.length - 1);
  }

  private void link(int entry) {
    int bucket = bucket(keys[entry]);
    nextInBucket[entry] = firstInBucket[bucket];
    firstInBucket[bucket] = entry;
  }

  /** Grows the table to fit so many more entries. */
  void makeRoom(int more) {
    if (size + more < keys.length) {
      return;
    }
    int capacity = 2 * Integer.highestOneBit(size + more);
    keys = Arrays.copyOf(keys, capacity);
    items = Arrays.copyOf(items, capacity);
    firstInBucket = new int[capacity];
    nextInBucket = new int[capacity];
    for (int entry = 1; entry <= size; entry++) {
      link(entry);
    }
  }

  @SuppressWarnings("unchecked") // Only put stores any.
  private T item(int entry) {
    return (T) items[entry];
  }
}

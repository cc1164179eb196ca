package dev.cloudloom.compiler.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of values, as a bit set. A builder numbers its values in order, so each takes one bit. The
 * bits lie in pages, which keeps a small set cheap in a large program.
 */
public final class ValueSet {
  private static final int PAGE = 1024;

  /** The builder of the first value added. The bits are for its values. */
  private @Nullable Object builderId;

  private long[][] pages = {};

  /** Values of other builders, which have the same numbers. */
  private @Nullable ValueSet others;

  /** Whether the value is new to the set. */
  public boolean add(Value value) {
    if (builderId == null) {
      builderId = value.builderId;
    } else if (builderId != value.builderId) {
      others = others == null ? new ValueSet() : others;
      return others.add(value);
    }
    int number = value.id / PAGE;
    if (number >= pages.length) {
      pages = Arrays.copyOf(pages, Math.max(number + 1, 2 * pages.length));
    }
    long[] page = pages[number];
    if (page == null) {
      pages[number] = page = new long[PAGE / Long.SIZE];
    }
    boolean isNew = !isMarked(page, value);
    page[value.id % PAGE / Long.SIZE] |= 1L << value.id;
    return isNew;
  }

  public boolean contains(Value value) {
    if (builderId != value.builderId) {
      return others != null && others.contains(value);
    }
    long[] page = value.id / PAGE < pages.length ? pages[value.id / PAGE] : null;
    return page != null && isMarked(page, value);
  }

  public boolean containsAll(List<Value> values) {
    for (Value value : values) {
      if (!contains(value)) {
        return false;
      }
    }
    return true;
  }

  public boolean containsAny(List<Value> values) {
    for (Value value : values) {
      if (contains(value)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isMarked(long[] page, Value value) {
    return (page[value.id % PAGE / Long.SIZE] & (1L << value.id)) != 0;
  }
}

package dev.cloudloom.kernel.flat;

import dev.cloudloom.compiler.ir.Value;

/**
 * What holds of a value all over a tile. For a number, {@code low} and {@code high} bound it. For a
 * bool they say that it is surely false, and surely true: so a NaN, which fails every comparison,
 * proves nothing.
 */
record TileBounds(Value low, Value high, Precision precision) {
  /** How much bounds can tell, least first. */
  enum Precision {
    /** They are the value's range, the same for every tile. */
    NONE,
    /** They vary with the value from tile to tile. */
    FOLLOWS,
    /** They vary, and low may equal high, which proves the value constant over a tile. */
    FLATTENS;

    Precision least(Precision other) {
      return compareTo(other) <= 0 ? this : other;
    }
  }

  boolean follows() {
    return precision != Precision.NONE;
  }

  boolean flattens() {
    return precision == Precision.FLATTENS;
  }

  Value surely(boolean truth) {
    return truth ? high : low;
  }
}

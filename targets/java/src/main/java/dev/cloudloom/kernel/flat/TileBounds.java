package dev.cloudloom.kernel.flat;

import dev.cloudloom.compiler.ir.Value;

/**
 * What holds of a value all over a tile. For a number, {@code low} and {@code high} bound it. For a
 * bool they say that it is surely false, and surely true: so a NaN, which fails every comparison,
 * proves nothing.
 */
record TileBounds(Value low, Value high, Grip grip) {
  /** How much bounds can tell, least first. */
  enum Grip {
    /** They are the value's range, the same for every tile. */
    NONE,
    /** They follow the value from tile to tile. */
    FOLLOWS,
    /** They may also meet. */
    FLATTENS;

    Grip least(Grip other) {
      return compareTo(other) <= 0 ? this : other;
    }
  }

  boolean follows() {
    return grip != Grip.NONE;
  }

  boolean flattens() {
    return grip == Grip.FLATTENS;
  }

  Value surely(boolean truth) {
    return truth ? high : low;
  }
}

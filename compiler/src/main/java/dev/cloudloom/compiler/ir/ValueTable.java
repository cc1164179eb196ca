package dev.cloudloom.compiler.ir;

import org.jspecify.annotations.Nullable;

/**
 * A builder's values, found by what they compute: a head and some operands. Every pass looks up
 * every value, so this table needs no object for a key or an entry.
 *
 * <p>A head is all that tells an expression from others of the same operands, such as its {@link
 * Op}, its literal or its function. Each kind of expression has heads of a class of its own.
 */
final class ValueTable {
  private static final int FIRST_CAPACITY = 256;

  private Value[] slots = new Value[FIRST_CAPACITY];
  private int[] hashes = new int[FIRST_CAPACITY];
  private int size;

  static int hash(Object head, ValueList operands) {
    int hash = head.hashCode();
    for (Value operand : compared(head, operands).array) {
      hash = 1021 * hash + operand.id;
    }
    // Ids are consecutive, and a round float has only high bits.
    hash *= 0x9e3779b1;
    return hash ^ (hash >>> 15) ^ (hash >>> 23);
  }

  /** A loop's head stands for its operands too, since equal loops have variables of their own. */
  private static ValueList compared(Object head, ValueList operands) {
    return head instanceof StructuralKey ? ValueList.EMPTY : operands;
  }

  @SuppressWarnings("ReferenceEquality") // only to spare a call
  @Nullable Value find(int hash, Object head, ValueList operands) {
    int mask = slots.length - 1;
    for (int slot = hash & mask; slots[slot] != null; slot = (slot + 1) & mask) {
      Value known = slots[slot];
      if (hashes[slot] == hash
          && (known.head == head || known.head.equals(head))
          && compared(head, known.operands()).equals(compared(head, operands))) {
        return known;
      }
    }
    return null;
  }

  /** Adds a value that {@link #find} did not. */
  void add(int hash, Value value) {
    if (++size > slots.length / 2) {
      Value[] values = slots;
      int[] theirHashes = hashes;
      slots = new Value[4 * values.length];
      hashes = new int[slots.length];
      for (int i = 0; i < values.length; i++) {
        if (values[i] != null) {
          place(theirHashes[i], values[i]);
        }
      }
    }
    place(hash, value);
  }

  private void place(int hash, Value value) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != null) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = value;
    hashes[slot] = hash;
  }
}

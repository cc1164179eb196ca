package dev.cloudloom.kernel.runtime;

import java.util.Arrays;

/**
 * The smallest box around some lanes' cells, whose keys are whole numbers. A lane's place in it
 * follows by arithmetic, in loops that the JIT turns into vector code by itself.
 */
final class CellBox {
  /** A box is of use only with at least this many lanes for each of its cells. */
  private static final int LEAST_SHARING = 2;

  static final int MOST_CELLS = Tile.LANES / LEAST_SHARING;

  /** The keys of its cells, and where each key starts among them. */
  final float[] cells;

  final int[] cellSlots;

  /** How many cells it has. */
  int size;

  private final float[] lows;
  private final int[] extents;
  private final int[] places = new int[Tile.LANES];

  CellBox(int keyCount) {
    cells = new float[keyCount * MOST_CELLS];
    cellSlots = new int[keyCount];
    Arrays.setAll(cellSlots, key -> key * MOST_CELLS);
    lows = new float[keyCount];
    extents = new int[keyCount];
  }

  /** Becomes the box of some lanes, unless it would have too many cells; and says which. */
  boolean surround(float[] floats, int[] slots, int lanes) {
    float volume = 1;
    for (int key = 0; key < slots.length; key++) {
      float extent = measure(key, floats, slots[key], lanes);
      volume *= extent;
      // Also false for a key that is not finite.
      if (!(volume * LEAST_SHARING <= lanes)) {
        return false;
      }
      extents[key] = (int) extent;
    }
    size = (int) volume;
    Arrays.fill(places, 0, lanes, 0);
    for (int key = 0, stride = 1; key < slots.length; stride *= extents[key++]) {
      addToPlaces(floats, slots[key], lanes, lows[key], stride);
      list(key, stride);
    }
    return true;
  }

  private float measure(int key, float[] floats, int slot, int lanes) {
    float low = floats[slot];
    float high = low;
    for (int i = 0; i < lanes; i++) {
      low = Math.min(low, floats[slot + i]);
      high = Math.max(high, floats[slot + i]);
    }
    // A lane that holds no pixel may hold a fraction.
    lows[key] = (float) Math.floor(low);
    return high - lows[key] + 1;
  }

  private void addToPlaces(float[] floats, int slot, int lanes, float low, float stride) {
    int[] places = this.places;
    for (int i = 0; i < lanes; i++) {
      places[i] += (int) ((floats[slot + i] - low) * stride);
    }
  }

  private void list(int key, int stride) {
    for (int cell = 0, repeats = 0, step = 0; cell < size; cell++) {
      cells[cellSlots[key] + cell] = lows[key] + step;
      if (++repeats == stride) {
        repeats = 0;
        step = step + 1 == extents[key] ? 0 : step + 1;
      }
    }
  }

  /** Gives each lane what its cell has. */
  void spread(char[] ofCells, char[] ofLanes, int lanes) {
    int[] places = this.places;
    for (int i = 0; i < lanes; i++) {
      ofLanes[i] = ofCells[places[i] & (ofCells.length - 1)];
    }
  }
}

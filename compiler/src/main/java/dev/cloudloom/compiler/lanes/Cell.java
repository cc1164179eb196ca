package dev.cloudloom.compiler.lanes;

import dev.cloudloom.compiler.reference.Clocks.Clock;

/** One value's arrays of bits, one for each component, kept until its clock ticks. */
final class Cell {
  /** Fills a cell's view with arrays, its own or others'. */
  interface Meaning {
    void compute(Cell cell);
  }

  final int[][] view;
  private final Clock clock;
  private final Meaning meaning;
  private int[][] own = {};
  private long computedAt;

  Cell(int size, Clock clock, Meaning meaning) {
    this.clock = clock;
    this.meaning = meaning;
    view = new int[size][];
  }

  int[][] read() {
    if (computedAt != clock.now()) {
      meaning.compute(this);
      computedAt = clock.now();
    }
    return view;
  }

  /** Shows arrays of its own, to be written. */
  int[][] own() {
    if (own.length == 0) {
      own = new int[view.length][Batch.LANES];
    }
    show(own, 0);
    return view;
  }

  void show(int[][] arrays, int start) {
    System.arraycopy(arrays, start, view, 0, view.length);
  }

  /** Lists the cells' arrays one after another, and returns where they end. */
  static int gather(Cell[] cells, int[][] into) {
    int at = 0;
    for (Cell cell : cells) {
      int[][] arrays = cell.read();
      System.arraycopy(arrays, 0, into, at, arrays.length);
      at += arrays.length;
    }
    return at;
  }

  /** The reverse of {@link #gather}, for cells that hold variables. */
  static void scatter(int[][] from, Cell[] variables) {
    int at = 0;
    for (Cell variable : variables) {
      variable.show(from, at);
      at += variable.view.length;
    }
  }

  /** As {@link #gather}, but into arrays that outlive what the cells hold now. */
  static void copy(Cell[] cells, int[][] into, int lanes) {
    int at = 0;
    for (Cell cell : cells) {
      for (int[] component : cell.read()) {
        System.arraycopy(component, 0, into[at++], 0, lanes);
      }
    }
  }
}

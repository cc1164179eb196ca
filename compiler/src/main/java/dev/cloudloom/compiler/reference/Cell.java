package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.reference.Clocks.Clock;
import java.util.function.Consumer;

/**
 * One value's bits, computed when first read and kept until its clock ticks. So the side of a
 * choice that is not taken costs nothing, and nothing is computed twice for one pixel or turn.
 */
final class Cell {
  final int[] bits;
  private final Clock clock;
  private final Consumer<int[]> compute;
  private long computedAt;

  Cell(int size, Clock clock, Consumer<int[]> compute) {
    this.bits = new int[size];
    this.clock = clock;
    this.compute = compute;
  }

  int[] read() {
    if (computedAt != clock.now()) {
      compute.accept(bits);
      computedAt = clock.now();
    }
    return bits;
  }

  /** Copies the cells' bits one after another, and returns where they end. */
  static int gather(Cell[] cells, int[] into, int at) {
    for (Cell cell : cells) {
      for (int component : cell.read()) {
        into[at++] = component;
      }
    }
    return at;
  }

  /** The reverse of {@link #gather}, for cells that hold variables. */
  static void scatter(int[] from, Cell[] cells) {
    int at = 0;
    for (Cell cell : cells) {
      for (int i = 0; i < cell.bits.length; i++) {
        cell.bits[i] = from[at++];
      }
    }
  }
}

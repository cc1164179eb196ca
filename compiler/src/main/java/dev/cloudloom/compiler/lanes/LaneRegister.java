package dev.cloudloom.compiler.lanes;

import dev.cloudloom.compiler.reference.Epochs.Epoch;

/** One value's arrays of bits, one for each component, kept until its epoch advances. */
final class LaneRegister {
  /** Fills a register's view with arrays, its own or others'. */
  interface Evaluator {
    void compute(LaneRegister register);
  }

  final int[][] view;
  private final Epoch epoch;
  private final Evaluator evaluator;
  private int[][] own = {};
  private long computedAt;

  LaneRegister(int size, Epoch epoch, Evaluator evaluator) {
    this.epoch = epoch;
    this.evaluator = evaluator;
    view = new int[size][];
  }

  int[][] read() {
    if (computedAt != epoch.now()) {
      evaluator.compute(this);
      computedAt = epoch.now();
    }
    return view;
  }

  /** Points the view at this register's own arrays, which the caller then fills. */
  int[][] own() {
    if (own.length == 0) {
      own = new int[view.length][LaneInterpreter.LANES];
    }
    show(own, 0);
    return view;
  }

  /** Points the view at some arrays of another register. */
  void show(int[][] arrays, int start) {
    System.arraycopy(arrays, start, view, 0, view.length);
  }

  /** Lists the registers' arrays one after another, and returns where they end. */
  static int gather(LaneRegister[] registers, int[][] into) {
    int at = 0;
    for (LaneRegister register : registers) {
      int[][] arrays = register.read();
      System.arraycopy(arrays, 0, into, at, arrays.length);
      at += arrays.length;
    }
    return at;
  }

  /** The reverse of {@link #gather}, for registers that hold variables. */
  static void scatter(int[][] from, LaneRegister[] variables) {
    int at = 0;
    for (LaneRegister variable : variables) {
      variable.show(from, at);
      at += variable.view.length;
    }
  }

  /** As {@link #gather}, but into arrays that outlive what the registers hold now. */
  static void copy(LaneRegister[] registers, int[][] into, int lanes) {
    int at = 0;
    for (LaneRegister register : registers) {
      for (int[] component : register.read()) {
        System.arraycopy(component, 0, into[at++], 0, lanes);
      }
    }
  }
}

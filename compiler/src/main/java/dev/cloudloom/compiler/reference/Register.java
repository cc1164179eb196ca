package dev.cloudloom.compiler.reference;

import dev.cloudloom.compiler.reference.Epochs.Epoch;
import java.util.function.Consumer;

/**
 * One value's bits, computed when first read and kept until its epoch advances. So the side of a
 * choice that is not taken costs nothing, and nothing is computed twice for one pixel or iteration.
 */
final class Register {
  final int[] bits;
  private final Epoch epoch;
  private final Consumer<int[]> compute;
  private long computedAt;

  Register(int size, Epoch epoch, Consumer<int[]> compute) {
    this.bits = new int[size];
    this.epoch = epoch;
    this.compute = compute;
  }

  int[] read() {
    if (computedAt != epoch.now()) {
      compute.accept(bits);
      computedAt = epoch.now();
    }
    return bits;
  }

  /** Copies the registers' bits one after another, and returns where they end. */
  static int gather(Register[] registers, int[] into, int at) {
    for (Register register : registers) {
      for (int component : register.read()) {
        into[at++] = component;
      }
    }
    return at;
  }

  /** The reverse of {@link #gather}, for registers that hold variables. */
  static void scatter(int[] from, Register[] registers) {
    int at = 0;
    for (Register register : registers) {
      for (int i = 0; i < register.bits.length; i++) {
        register.bits[i] = from[at++];
      }
    }
  }
}

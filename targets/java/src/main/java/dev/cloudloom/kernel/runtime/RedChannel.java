package dev.cloudloom.kernel.runtime;

/** An image's red alone, so that four times as much of it fits in the processor's caches. */
public final class RedChannel {
  private int[] source = {};
  private byte[] reds = {};

  /** Takes an image's red, unless it has it already. */
  public void follow(int[] argb) {
    if (argb != source) {
      source = argb;
      reds = new byte[argb.length];
      for (int i = 0; i < argb.length; i++) {
        reds[i] = (byte) (argb[i] >> 16);
      }
    }
  }

  /** A pixel whose other channels hold anything. A lane that holds no pixel may ask for any. */
  public int at(int index) {
    return index >= 0 && index < reds.length ? reds[index] << 16 : 0;
  }
}

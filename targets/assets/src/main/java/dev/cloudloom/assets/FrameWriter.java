package dev.cloudloom.assets;

import java.io.IOException;

/**
 * Takes a known number of frames of one size, and keeps none for longer than its format needs. Its
 * output is complete once the last frame's step has run. Closing it closes no stream.
 */
public interface FrameWriter extends AutoCloseable {
  /**
   * Does the part of a frame's work that needs no other frame, on any thread and in any order.
   *
   * @param index counted from 0
   * @param argb with straight alpha, top row first; it must not change until the step has run
   * @return the rest of the work, to be run after the step of the frame before
   */
  WriteStep encode(int index, int[] argb);

  @Override
  default void close() {}

  /** The part of a frame's work that is done in order. */
  interface WriteStep {
    void run() throws IOException;
  }
}

package dev.cloudloom.render;

import dev.cloudloom.compiler.program.Frame;

/** Draws the frames of one program. Only the thread that opened it may use it. */
public interface Renderer extends AutoCloseable {
  /**
   * Overwrites the first {@code width * height} ints with the frame, laid out as a {@link Picture}.
   * A pixel that is discarded or off the mesh is 0.
   */
  void draw(Frame frame, int[] argb);

  default Picture draw(Frame frame) {
    Picture picture = new Picture(frame.width(), frame.height());
    draw(frame, picture.argb());
    return picture;
  }

  @Override
  void close();
}

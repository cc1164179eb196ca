package dev.cloudloom.render;

import dev.cloudloom.compiler.program.Frame;

/**
 * Draws the frames of one program. It owns the images of the program's passes, so a frame need not
 * set them. Only the thread that opened it may use it.
 */
public interface Renderer extends AutoCloseable {
  /**
   * Overwrites the first {@code width * height} ints with the frame, laid out as a {@link Picture}.
   * A pixel that is discarded or off the mesh is 0.
   */
  void draw(Frame frame, int[] argb);

  /**
   * The same as four floats a pixel: red, green and blue in sRGB, then straight alpha. Nothing is
   * clamped, so light above 1 is kept.
   */
  void draw(Frame frame, float[] rgba);

  /** Throws {@code InputException} for a frame with more pixels than a picture may have. */
  default Picture draw(Frame frame) {
    Frame.requireSize(frame.width(), frame.height());
    Picture picture = new Picture(frame.width(), frame.height());
    draw(frame, picture.argb());
    return picture;
  }

  @Override
  void close();
}

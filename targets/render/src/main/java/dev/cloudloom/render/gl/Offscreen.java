package dev.cloudloom.render.gl;

import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT_8_8_8_8_REV;

import dev.cloudloom.grammar.InputException;
import java.util.stream.IntStream;
import org.lwjgl.opengl.GL33C;

/** A frame buffer of the current context, with one or more RGBA layers and no depth. */
public final class Offscreen {
  private final int framebuffer = GL33C.glGenFramebuffers();
  private final int[] layers;
  private int width;
  private int height;
  private int format;

  public Offscreen(int layerCount) {
    layers = new int[layerCount];
    GL33C.glGenRenderbuffers(layers);
  }

  /** Makes this the target of drawing, at a size, with 8 bits a channel and every pixel 0. */
  public void begin(int width, int height) {
    begin(width, height, GL33C.GL_RGBA8);
  }

  /** The same in one of OpenGL's internal formats. */
  void begin(int width, int height, int format) {
    GL33C.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (width != this.width || height != this.height || format != this.format) {
      allocate(width, height, format);
    }
    GL33C.glViewport(0, 0, width, height);
    GL33C.glClearColor(0, 0, 0, 0);
    GL33C.glClear(GL33C.GL_COLOR_BUFFER_BIT);
  }

  /** Copies a layer out as ARGB, top row first. */
  public void read(int layer, int[] argb) {
    select(layer, argb.length, width);
    GL33C.glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, argb);
    finishReading(argb, new int[width], width);
  }

  /** Copies a layer out as four floats a pixel, top row first. */
  void read(int layer, float[] rgba) {
    select(layer, rgba.length, 4 * width);
    GL33C.glReadPixels(0, 0, width, height, GL33C.GL_RGBA, GL33C.GL_FLOAT, rgba);
    finishReading(rgba, new float[4 * width], 4 * width);
  }

  private void select(int layer, int room, int rowLength) {
    if (room < (long) rowLength * height) {
      throw new IllegalArgumentException(room + " numbers for " + width + "x" + height);
    }
    GL33C.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    GL33C.glReadBuffer(GL_COLOR_ATTACHMENT0 + layer);
  }

  /** Turns an array of rows over, by way of a spare row: OpenGL gives the bottom one first. */
  private <A> void finishReading(A pixels, A spare, int length) {
    int error = GL33C.glGetError();
    if (error != GL33C.GL_NO_ERROR) {
      throw new IllegalStateException("OpenGL error 0x" + Integer.toHexString(error));
    }
    for (int top = 0, bottom = (height - 1) * length;
        top < bottom;
        top += length, bottom -= length) {
      System.arraycopy(pixels, top, spare, 0, length);
      System.arraycopy(pixels, bottom, pixels, top, length);
      System.arraycopy(spare, 0, pixels, bottom, length);
    }
  }

  private void allocate(int width, int height, int format) {
    int most = GL33C.glGetInteger(GL33C.GL_MAX_RENDERBUFFER_SIZE);
    if (Math.max(width, height) > most) {
      throw new InputException(
          "this OpenGL draws at most " + most + " pixels a side; use the cpu engine");
    }
    for (int i = 0; i < layers.length; i++) {
      GL33C.glBindRenderbuffer(GL_RENDERBUFFER, layers[i]);
      GL33C.glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
      GL33C.glFramebufferRenderbuffer(
          GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_RENDERBUFFER, layers[i]);
    }
    GL33C.glDrawBuffers(
        IntStream.range(GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0 + layers.length).toArray());
    if (GL33C.glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL33C.GL_FRAMEBUFFER_COMPLETE) {
      throw new InputException(
          "OpenGL has no room for a picture of " + width + "x" + height + "; use the cpu engine");
    }
    this.width = width;
    this.height = height;
    this.format = format;
  }
}

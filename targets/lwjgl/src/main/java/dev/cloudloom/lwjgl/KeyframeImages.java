package dev.cloudloom.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The half-float textures that hold a cache's keyframes, and a framebuffer to draw into them. */
final class KeyframeImages implements AutoCloseable {
  private final int[] textures;
  private int framebuffer;
  private int width;
  private int height;
  private boolean usable;

  /** Takes no memory until it is given a size. */
  KeyframeImages(int count) {
    textures = new int[count];
  }

  int width() {
    return width;
  }

  int height() {
    return height;
  }

  int texture(int image) {
    return textures[image];
  }

  /** Whether the driver could make them, and can draw into them. */
  boolean isUsable() {
    return usable;
  }

  /** Makes them anew and black, unless they have this size. */
  void resize(int newWidth, int newHeight) {
    if (newWidth == width && newHeight == height) {
      return;
    }
    close();
    width = newWidth;
    height = newHeight;
    usable = Math.max(width, height) <= glGetInteger(GL_MAX_TEXTURE_SIZE);
    framebuffer = glGenFramebuffers();
    for (int image = 0; image < textures.length && usable; image++) {
      try (SavedGlState state = new SavedGlState()) {
        usable = allocate(image, state);
      }
    }
  }

  private boolean allocate(int image, SavedGlState state) {
    textures[image] = glGenTextures();
    state.bindTexture(0, GL_TEXTURE_2D, textures[image], 0);
    state.resetUnpacking();
    glTexImage2D(
        GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, (ByteBuffer) null);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    drawInto(image, state);
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      return false;
    }
    // A filter may touch a texel beside a keyframe, where a stray NaN would spread.
    glScissor(0, 0, width, height);
    glClearBufferfv(GL_COLOR, 0, new float[4]);
    return true;
  }

  /** Has drawing overwrite the texels of one image that lie in the scissor box. */
  void drawInto(int image, SavedGlState state) {
    state.bindFramebuffers(framebuffer, framebuffer);
    glFramebufferTexture2D(
        GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[image], 0);
    state.blend(false, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO);
    state.cull(GL_NONE);
    state.unmaskColor();
    state.saveScissor();
  }

  /** Frees the memory. They can be given a size again. */
  @Override
  public void close() {
    glDeleteTextures(textures);
    glDeleteFramebuffers(framebuffer);
    Arrays.fill(textures, 0);
    framebuffer = 0;
    width = 0;
    height = 0;
    usable = false;
  }
}

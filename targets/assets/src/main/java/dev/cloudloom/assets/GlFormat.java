package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;

/**
 * OpenGL's codes for the way that a texture stores its pixels, as {@code glTexImage2D} takes them.
 *
 * @param internal such as {@code GL_RG16F}
 * @param layout such as {@code GL_RG}
 * @param type such as {@code GL_HALF_FLOAT}
 */
record GlFormat(int internal, int layout, int type) {
  // Each has the codes for one, two and four channels.
  private static final int[] LAYOUTS = {0x1903, 0x8227, 0x1908};
  private static final int[] BYTES = {0x8229, 0x822b, 0x8058};
  private static final int[] HALVES = {0x822d, 0x822f, 0x881a};
  private static final int[] FLOATS = {0x822e, 0x8230, 0x8814};

  private static final int UNSIGNED_BYTE = 0x1401;
  private static final int HALF_FLOAT = 0x140b;
  private static final int FLOAT = 0x1406;

  static GlFormat of(Texture texture) {
    int i = texture.channels() / 2;
    return switch (texture.format()) {
      case BYTE -> new GlFormat(BYTES[i], LAYOUTS[i], UNSIGNED_BYTE);
      case HALF -> new GlFormat(HALVES[i], LAYOUTS[i], HALF_FLOAT);
      case FLOAT -> new GlFormat(FLOATS[i], LAYOUTS[i], FLOAT);
    };
  }
}

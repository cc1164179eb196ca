package dev.cloudloom.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

/**
 * Triangles, with positions in attribute 0 and uv in attribute 1. Front faces run anticlockwise.
 */
public final class GlMesh implements AutoCloseable {
  /** The corners of a square's two triangles, as u then v. */
  static final int[][] SQUARE = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};

  /** One triangle that covers the square. Two would shade the pixels along their seam twice. */
  static final int[][] COVER = {{0, 0}, {0, 2}, {2, 0}};

  private static final int FLOATS = 5;

  /** Where a corner of a face lies. */
  interface CornerPosition {
    float[] at(int face, float u, float v);
  }

  private final int count;
  private int array = glGenVertexArrays();
  private int buffer = glGenBuffers();

  GlMesh(int faces, int[][] corners, CornerPosition position) {
    count = faces * corners.length;
    float[] vertices = new float[FLOATS * count];
    for (int i = 0; i < count; i++) {
      int[] uv = corners[i % corners.length];
      System.arraycopy(position.at(i / corners.length, uv[0], uv[1]), 0, vertices, FLOATS * i, 3);
      vertices[FLOATS * i + 3] = (float) uv[0];
      vertices[FLOATS * i + 4] = (float) uv[1];
    }
    try (SavedGlState state = new SavedGlState()) {
      state.saveVertexBindings();
      glBindVertexArray(array);
      glBindBuffer(GL_ARRAY_BUFFER, buffer);
      glBufferData(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
      glVertexAttribPointer(0, 3, GL_FLOAT, false, FLOATS * Float.BYTES, 0);
      glVertexAttribPointer(1, 2, GL_FLOAT, false, FLOATS * Float.BYTES, 3L * Float.BYTES);
      glEnableVertexAttribArray(0);
      glEnableVertexAttribArray(1);
    }
  }

  /** A triangle that covers clip space, with uv from the top left. */
  public static GlMesh screen() {
    return new GlMesh(1, COVER, (face, u, v) -> new float[] {2 * u - 1, 1 - 2 * v, 0});
  }

  /** Leaves its vertex array bound. */
  public void draw() {
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, count);
  }

  @Override
  public void close() {
    glDeleteVertexArrays(array);
    glDeleteBuffers(buffer);
    array = 0;
    buffer = 0;
  }
}

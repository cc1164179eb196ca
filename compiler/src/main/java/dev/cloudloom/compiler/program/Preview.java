package dev.cloudloom.compiler.program;

/**
 * The fixed part of the scene that shows a graph by itself; {@link Scene} has the settable part.
 */
public record Preview(int width, int height, Mesh mesh) {
  public static final Preview DEFAULT = new Preview(512, 288, Mesh.VOLUME);

  /** What a surface graph is drawn on. */
  public enum Mesh {
    /** An axis-aligned cube around the camera. Its uv is the screen's. */
    VOLUME,
    /** A level square over the origin, seen from both sides. Its uv grows with x and z. */
    PLANE
  }
}

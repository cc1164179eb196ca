package dev.cloudloom.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

/** Draws a {@code canvas} graph in a 2D world where y is down and a unit is a pixel. */
public final class CanvasDrawer extends GraphDrawer {
  private final GlMesh square = new GlMesh(1, GlMesh.SQUARE, CanvasDrawer::flat);
  private final GlMesh cover = new GlMesh(1, GlMesh.COVER, CanvasDrawer::flat);

  public CanvasDrawer(String vertex, String fragment, Blending blending, UniformSource uniforms) {
    super(vertex, fragment, blending, uniforms);
  }

  private static float[] flat(int face, float u, float v) {
    return new float[] {u, v, 0};
  }

  /** Fills a viewport of this size, whose centre shows a position of the world. */
  public void drawPreview(int width, int height, float[] centre, double time) {
    float[] rectangle = {
      centre[0] - width / 2f, centre[1] - height / 2f, (float) width, (float) height
    };
    inViewport(width, height, () -> draw(cover, rectangle, centre, time));
  }

  /** Draws a rectangle, given as left, top, width and height, into the current viewport. */
  void drawRectangle(float[] rectangle, float[] centre, double time) {
    draw(square, rectangle, centre, time);
  }

  private void draw(GlMesh mesh, float[] rectangle, float[] centre, double time) {
    whileBound(
        time,
        state -> {
          int[] viewport = SavedGlState.viewport();
          program.setFloats("u_resolution", rectangle[2], rectangle[3]);
          program.setFloats("u_camera", centre[0], centre[1], 0);
          program.setMatrix(
              "u_model",
              Matrices.placed(rectangle[2], rectangle[3], 1, rectangle[0], rectangle[1], 0));
          program.setMatrix("u_view", Matrices.placed(1, 1, 1, -centre[0], -centre[1], 0));
          program.setMatrix(
              "u_projection", Matrices.placed(2f / viewport[2], -2f / viewport[3], 1, 0, 0, 0));
          if (appliesRenderState()) {
            state.cull(GL_NONE);
            state.enable(GL_DEPTH_TEST, false);
          }
          mesh.draw();
        });
  }

  @Override
  public void close() {
    super.close();
    square.close();
    cover.close();
  }
}

package dev.cloudloom.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import dev.cloudloom.compiler.live.KeyframeScheduler;
import java.util.Arrays;
import java.util.List;

/** Draws one cache's keyframes as its scheduler says, and hands them to the display. */
public final class GlCache implements AutoCloseable {
  /** What a keyframe is a picture of. */
  public enum Covers {
    DOME,
    PLANE,
    SCREEN
  }

  /**
   * An input that the scheduler follows.
   *
   * @param source the graph's uniform that has its present value
   * @param target the pass's uniform that takes its value for a keyframe
   * @param tolerance how far it may move between keyframes. At 0 it is never extrapolated
   */
  public record WatchedUniform(String source, String target, int components, double tolerance) {}

  /**
   * One cache of a plan.
   *
   * @param name the prefix of its uniforms
   * @param travel how far the camera may move between keyframes
   * @param textures the samplers whose change is a cut
   */
  public record CacheSetup(
      String name,
      Covers covers,
      String vertex,
      String fragment,
      int frames,
      double density,
      double travel,
      List<WatchedUniform> watched,
      List<String> textures) {}

  /** The time, then the origin's three numbers. */
  private static final int FIRST_WATCHED = 4;

  private final CacheSetup setup;
  private final GlProgram pass;
  private final GlMesh cover = GlMesh.screen();
  private final KeyframeScheduler scheduler;
  private final KeyframeImages images;
  private final double[] inputs;
  private final Object[] textures;
  private boolean blank = true;
  private long texelsDrawn;

  GlCache(CacheSetup setup) {
    this.setup = setup;
    pass = new GlProgram(setup.vertex(), setup.fragment());
    int count = FIRST_WATCHED + setup.watched().stream().mapToInt(WatchedUniform::components).sum();
    inputs = new double[count];
    double[] tolerances = new double[count - 1];
    int at = FIRST_WATCHED - 1;
    Arrays.fill(tolerances, setup.travel());
    for (WatchedUniform watched : setup.watched()) {
      Arrays.fill(tolerances, at, at + watched.components(), watched.tolerance());
      at += watched.components();
    }
    scheduler = new KeyframeScheduler(isScreen(), setup.frames(), setup.density(), tolerances);
    images = new KeyframeImages(isScreen() ? 1 : 3);
    textures = new Object[setup.textures().size()];
  }

  public String name() {
    return setup.name();
  }

  /** How many texels of keyframes have been drawn so far. */
  public long texelsDrawn() {
    return texelsDrawn;
  }

  Covers covers() {
    return setup.covers();
  }

  /** Whether each camera draws a keyframe of its own, in every draw. */
  boolean isScreen() {
    return setup.covers() == Covers.SCREEN;
  }

  /** Whether it has nothing that a camera other than the main one could be shown. */
  boolean needsEveryView() {
    return isScreen() || blank;
  }

  void cut() {
    scheduler.cut();
    blank = true;
  }

  /** Sizes the images for a draw, and returns whether it can use them. */
  boolean fit(LiveView view, boolean main, double quality) {
    if (main || isScreen() || images.width() == 0) {
      scheduler.resize(view.viewport[2], view.viewport[3], quality);
      int width = scheduler.imageWidth();
      int height = scheduler.imageHeight();
      // The screen's image serves all cameras in turn, so it does not shrink for a small one.
      boolean enough = width <= images.width() && height <= images.height();
      long spare = (long) images.width() * images.height() / ((long) width * height);
      if (!isScreen() || (main && spare >= 2)) {
        images.resize(width, height);
      } else if (!enough) {
        images.resize(Math.max(width, images.width()), Math.max(height, images.height()));
      }
    }
    return images.isUsable();
  }

  /** Frees the images until they are next needed. */
  void release() {
    images.close();
    cut();
  }

  /**
   * Draws this frame's tiles.
   *
   * @param display whose uniforms have the present values of the graph's parameters
   * @return whether {@code uniforms} has been asked for another time than the present
   */
  boolean advance(
      GlProgram display, LiveView view, double time, GraphDrawer.UniformSource uniforms) {
    readInputs(display, view, time);
    scheduler.advance(inputs);
    blank = false;
    if (scheduler.tileCount() == 0 && !scheduler.hasStarted()) {
      return false;
    }
    KeyframeScheduler.Keyframe drawn = scheduler.drawn();
    try (SavedGlState state = pass.use()) {
      if (scheduler.hasStarted()) {
        uniforms.upload(pass, drawn.inputs[0]);
        begin(drawn, view);
      } else {
        pass.bindTextures();
      }
      images.drawInto(drawn.image, state);
      state.setViewport(drawn.width, drawn.height);
      int[] tile = new int[4];
      for (int i = 0; i < scheduler.tileCount(); i++) {
        scheduler.tile(i, tile);
        glScissor(tile[0], tile[1], tile[2], tile[3]);
        cover.draw();
        texelsDrawn += (long) tile[2] * tile[3];
      }
    }
    return scheduler.hasStarted();
  }

  private void readInputs(GlProgram display, LiveView view, double time) {
    inputs[0] = time;
    inputs[1] = view.eye[0];
    inputs[2] = setup.covers() == Covers.PLANE ? view.meshHeight : view.eye[1];
    inputs[3] = view.eye[2];
    int at = FIRST_WATCHED;
    for (WatchedUniform watched : setup.watched()) {
      System.arraycopy(display.lastNumbers(watched.source()), 0, inputs, at, watched.components());
      at += watched.components();
    }
    for (int i = 0; i < textures.length; i++) {
      Object image = display.lastImage(setup.textures().get(i));
      if (image != textures[i]) {
        textures[i] = image;
        scheduler.cut();
      }
    }
  }

  /** Sets the pass's uniforms, which then stay as they are for the whole keyframe. */
  private void begin(KeyframeScheduler.Keyframe drawn, LiveView view) {
    float[] identity = Matrices.placed(1, 1, 1, 0, 0, 0);
    pass.setMatrix("u_model", identity);
    pass.setMatrix("u_view", identity);
    // A texture's first row is at the bottom of clip space.
    pass.setMatrix("u_projection", Matrices.placed(1, -1, 1, 0, 0, 0));
    pass.setFloats("u_sprite_region", 0, 0, 1, 1);
    pass.setFlag("u_unblended", true);
    float jitter = (float) drawn.jitter;
    pass.setFloats(uniform("size"), (float) drawn.width, (float) drawn.height, jitter, jitter);
    pass.setFloats(uniform("origin"), floats(drawn.inputs, 1, 3));
    int at = FIRST_WATCHED;
    for (WatchedUniform watched : setup.watched()) {
      if (watched.tolerance() > 0) {
        pass.setFloats(watched.target(), floats(drawn.inputs, at, watched.components()));
      }
      at += watched.components();
    }
    setFrustum(pass, view);
  }

  /** Gives the finished keyframes to the display, which is in use. */
  void show(GlProgram display, LiveView view, double time) {
    show(display, "older", scheduler.older(), time);
    show(display, "newer", scheduler.newer(), time);
    display.setFloats(uniform("fade"), (float) scheduler.fade());
    setFrustum(display, view);
  }

  private void show(GlProgram display, String age, KeyframeScheduler.Keyframe shown, double time) {
    if (display.reads(uniform(age))) {
      display.bind(uniform(age), GL_TEXTURE_2D, images.texture(shown.image), 0);
    }
    display.setFloats(
        uniform(age + "_shape"),
        (float) shown.width,
        (float) shown.height,
        1f / images.width(),
        1f / images.height());
    float[] origin = floats(shown.inputs, 1, 3);
    float seconds = (float) (time - shown.inputs[0]);
    display.setFloats(uniform(age + "_view"), origin[0], origin[1], origin[2], seconds);
  }

  private void setFrustum(GlProgram program, LiveView view) {
    if (isScreen()) {
      program.setFloats(uniform("corner"), view.corner());
      program.setFloats(uniform("across"), view.across());
      program.setFloats(uniform("down"), view.down());
    }
  }

  private String uniform(String suffix) {
    return setup.name() + "_" + suffix;
  }

  private static float[] floats(double[] numbers, int first, int count) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = (float) numbers[first + i];
    }
    return floats;
  }

  @Override
  public void close() {
    pass.close();
    cover.close();
    images.close();
  }
}

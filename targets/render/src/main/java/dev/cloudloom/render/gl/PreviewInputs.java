package dev.cloudloom.render.gl;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.glsl.lwjgl.LwjglRuntime;
import dev.cloudloom.lwjgl.CanvasDrawer;
import dev.cloudloom.lwjgl.GraphDrawer;
import dev.cloudloom.lwjgl.LiveView;
import dev.cloudloom.lwjgl.Matrices;
import dev.cloudloom.lwjgl.WorldDrawer;

/** One frame of a graph's preview, in the terms of the Java code that its LWJGL export has. */
record PreviewInputs(Kind kind, Frame frame, Settings settings) {
  static PreviewInputs of(Program program, Frame frame) {
    return new PreviewInputs(program.kind(), frame, program.defaults().with(frame.settings()));
  }

  /** Those of a later frame of the same program. Most differ only in their time. */
  PreviewInputs next(Program program, Frame later) {
    return later.settings().values() == frame.settings().values()
        ? new PreviewInputs(kind, later, settings)
        : of(program, later);
  }

  /** Compiles a drawer of the graph's kind, which draws unblended. */
  static GraphDrawer drawer(
      Program program, String vertex, String fragment, GraphDrawer.UniformSource uniforms) {
    GraphDrawer drawer =
        program.kind() == Kind.CANVAS
            ? new CanvasDrawer(vertex, fragment, LwjglRuntime.blending(program), uniforms)
            : new WorldDrawer(vertex, fragment, LwjglRuntime.setup(program), uniforms);
    drawer.setApplyRenderState(false);
    return drawer;
  }

  void drawWith(GraphDrawer drawer) {
    if (drawer instanceof CanvasDrawer canvas) {
      canvas.drawPreview(frame.width(), frame.height(), floats(Scene.CAMERA_2D), frame.time());
    } else {
      ((WorldDrawer) drawer)
          .drawPreview(
              frame.width(),
              frame.height(),
              viewpoint(),
              ofMesh(Scene.MESH_SIZE),
              ofMesh(Scene.MESH_HEIGHT),
              frame.time());
    }
  }

  LiveView liveView() {
    if (kind == Kind.CANVAS) {
      return LiveView.ofCanvas(floats(Scene.CAMERA_2D)).asPreview(frame.width(), frame.height());
    }
    WorldDrawer.Viewpoint camera = viewpoint();
    return LiveView.ofWorld(
            camera.eye(), camera.view(), camera.projection(), ofMesh(Scene.MESH_HEIGHT))
        .asPreview(frame.width(), frame.height());
  }

  /** What to set a parameter's uniform to. */
  Setting value(Parameter parameter) {
    if (parameter.equals(Scene.SUN_DIRECTION)) {
      float[] sun = floats(parameter);
      float[] unit = Matrices.unit(sun[0], sun[1], sun[2]);
      return Literal.of(Type.VEC3, unit[0], unit[1], unit[2]);
    }
    return parameter.type() instanceof Type.Image
        ? settings.texture(parameter)
        : settings.literal(parameter);
  }

  private WorldDrawer.Viewpoint viewpoint() {
    return WorldDrawer.Viewpoint.of(
        floats(Scene.CAMERA),
        floats(Scene.LOOK_AT),
        floats(Scene.FOV)[0],
        frame.width(),
        frame.height());
  }

  private float ofMesh(Parameter measure) {
    return kind == Kind.SKY ? 0 : floats(measure)[0];
  }

  private float[] floats(Parameter parameter) {
    return UniformSetter.floats(settings.literal(parameter), parameter.type().length());
  }
}

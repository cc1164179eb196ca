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
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.lwjgl.CanvasDrawer;
import dev.cloudloom.lwjgl.GlProgram;
import dev.cloudloom.lwjgl.GraphDrawer;
import dev.cloudloom.lwjgl.Matrices;
import dev.cloudloom.lwjgl.WorldDrawer;
import dev.cloudloom.render.BakeCache;
import java.util.Map;
import java.util.function.Consumer;

/** A graph's preview, drawn by the shaders and the Java code that its LWJGL export has. */
final class ExportDrawing implements Drawing {
  private final GlslShader shader;
  private final Program program;
  private final Map<Parameter, String> uniforms;

  /** Those of the frame that is being drawn. */
  private Settings settings = Settings.NONE;

  ExportDrawing(Program graph) {
    shader = GlslShader.of(BakeCache.baker().bake(graph));
    program = shader.program();
    uniforms = shader.settableUniforms();
  }

  @Override
  public Stages stages() {
    return new Stages(program.name(), shader.vertex(), shader.fragment());
  }

  @Override
  public Consumer<Frame> compile(Stages stages) {
    UniformSetter setter = new UniformSetter(stages.name());
    GraphDrawer.UniformSource source = (linked, _) -> upload(linked, setter);
    Consumer<Frame> draw =
        program.kind() == Kind.CANVAS ? canvas(stages, source) : world(stages, source);
    return frame -> {
      settings = program.defaults().with(frame.settings());
      draw.accept(frame);
    };
  }

  private Consumer<Frame> canvas(Stages stages, GraphDrawer.UniformSource source) {
    var drawer =
        new CanvasDrawer(
            stages.vertex(), stages.fragment(), LwjglRuntime.blending(program), source);
    drawer.setApplyRenderState(false);
    return frame ->
        drawer.drawPreview(frame.width(), frame.height(), floats(Scene.CAMERA_2D), frame.time());
  }

  private Consumer<Frame> world(Stages stages, GraphDrawer.UniformSource source) {
    var drawer =
        new WorldDrawer(stages.vertex(), stages.fragment(), LwjglRuntime.setup(program), source);
    drawer.setApplyRenderState(false);
    boolean sky = program.kind() == Kind.SKY;
    return frame ->
        drawer.drawPreview(
            frame.width(),
            frame.height(),
            WorldDrawer.Viewpoint.of(
                floats(Scene.CAMERA),
                floats(Scene.LOOK_AT),
                floats(Scene.FOV)[0],
                frame.width(),
                frame.height()),
            sky ? 0 : floats(Scene.MESH_SIZE)[0],
            sky ? 0 : floats(Scene.MESH_HEIGHT)[0],
            frame.time());
  }

  private void upload(GlProgram linked, UniformSetter setter) {
    uniforms.forEach(
        (parameter, name) -> setter.set(linked, name, value(parameter), parameter.sampling()));
  }

  private Setting value(Parameter parameter) {
    if (parameter.equals(Scene.SUN_DIRECTION)) {
      float[] sun = floats(parameter);
      float[] unit = Matrices.unit(sun[0], sun[1], sun[2]);
      return Literal.of(Type.VEC3, unit[0], unit[1], unit[2]);
    }
    return parameter.type() instanceof Type.Image
        ? settings.texture(parameter)
        : settings.literal(parameter);
  }

  private float[] floats(Parameter parameter) {
    return UniformSetter.floats(settings.literal(parameter), parameter.type().length());
  }
}

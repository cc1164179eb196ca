package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.EngineLimits;
import dev.cloudloom.glsl.Exports;
import dev.cloudloom.glsl.print.GlslPrinter;
import dev.cloudloom.glsl.print.Lines;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/** A {@code .gdshader} for all of Godot's renderers, and the resources that go with it. */
public final class GodotTarget {
  private final Program program;

  private GodotTarget(Program program) {
    this.program = program;
  }

  /**
   * The shader, then its materials, scene, scripts and textures.
   *
   * @throws InputException if the graph is past one of Godot's limits
   */
  public static SequencedMap<String, byte[]> files(Program graph) {
    Program program = ShaderPipeline.optimise(graph);
    GodotUniforms.checkInstances(program);
    GodotTarget target = new GodotTarget(program);
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(program.name() + ".gdshader", target.shader());
    // Keeping a week's precision costs a little, which a material without the script need not pay.
    Clock clock = ShaderPipeline.addClock(program);
    boolean moves = !clock.program().equals(program);
    GodotTarget clocked = moves ? new GodotTarget(clock.program()) : target;
    String played = program.name() + (moves ? ".clocked" : "") + ".gdshader";
    files.computeIfAbsent(played, _ -> clocked.shader());

    GodotTextures textures = new GodotTextures(program);
    files.putAll(
        new GodotResources(program, uniformNames(program), textures).files(readsSprite(program)));
    files.putAll(
        new GodotScripts(program, clock, uniformNames(clock.program()), textures).files(played));
    files.putAll(textures.files());
    return Exports.encode(files);
  }

  /** The name of each parameter's uniform: its own, unless Godot forbids that. */
  public static Map<Parameter, String> uniformNames(Program program) {
    return GodotProfile.of(program).globalNames(program.parameters()).uniforms();
  }

  private static boolean readsSprite(Program program) {
    return Walk.everything(program.roots()).stream()
        .anyMatch(value -> value.expr().equals(new Expr.Uniform(Scene.SPRITE)));
  }

  private String shader() {
    EngineLimits.checkGodotTextures(program);
    return Exports.paragraphs(
        Exports.comment(Exports.origin(program)) + modes(),
        Exports.comment(program.doc()),
        GodotUniforms.declare(program, uniformNames(program)),
        RendererVariants.print(program, GodotProfile.of(program), _ -> {}, this::fragment));
  }

  private String modes() {
    RenderState state = program.state();
    String blend =
        switch (state.blend()) {
          case MIX -> "blend_mix";
          case ADD -> "blend_add";
          case MULTIPLY -> "blend_mul";
          case OPAQUE -> program.kind() == Kind.CANVAS ? "blend_disabled" : "blend_mix";
        };
    String cull =
        switch (state.cull()) {
          case NONE -> "cull_disabled";
          case BACK -> "cull_back";
          case FRONT -> "cull_front";
        };
    String depth =
        (state.depthWrite() ? "depth_draw_always" : "depth_draw_never")
            + (state.depthTest() ? "" : ", depth_test_disabled");
    return switch (program.kind()) {
      case CANVAS -> "shader_type canvas_item;\nrender_mode " + blend + ";\n";
      case SURFACE ->
          "shader_type spatial;\nrender_mode unshaded, fog_disabled, %s, %s, %s;\n"
              .formatted(blend, cull, depth);
      case SKY -> "shader_type sky;\n" + coarsePass("render_mode use_%2$s_res_pass;");
    };
  }

  private void fragment(GlslPrinter printer, Lines out) {
    out.open(program.kind() == Kind.SKY ? "void sky()" : "void fragment()");
    out.paste(
        coarsePass(
            """
            \tif (!AT_%1$s_RES_PASS) {
            \t\tCOLOR = %1$s_RES_COLOR.rgb;
            \t} else"""));
    boolean coarse = program.state().downscale() > 1;
    if (coarse) {
      out.open("/* The coarse pass, or the only one. */");
    }
    String color = printer.writeFragment(out);
    if (program.kind() != Kind.CANVAS) {
      out.needs("output_color");
    }
    switch (program.kind()) {
      case CANVAS -> out.add("COLOR = " + color + ";");
      case SKY -> out.add("COLOR = output_color(" + color + ".rgb);");
      case SURFACE -> {
        out.add("ALBEDO = output_color(" + color + ".rgb);");
        // Any write to ALPHA would move the mesh to the transparent pass.
        if (program.state().blend() != RenderState.Blend.OPAQUE) {
          out.add("ALPHA = clamp(" + color + ".a, 0.0, 1.0);");
        }
      }
    }
    if (coarse) {
      out.close();
    }
    out.close();
  }

  /** Lines for a sky's coarse pass, if it has one, given the pass's name in both cases. */
  private String coarsePass(String template) {
    int downscale = program.state().downscale();
    if (downscale == 1) {
      return "";
    }
    String lines =
        downscale == 2
            ? template.formatted("HALF", "half")
            : template.formatted("QUARTER", "quarter");
    // Compatibility has no such passes, and fails to compile a shader that reads one.
    return "#if CURRENT_RENDERER != RENDERER_COMPATIBILITY\n" + lines + "\n#endif\n";
  }
}

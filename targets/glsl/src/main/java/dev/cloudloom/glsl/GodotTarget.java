package dev.cloudloom.glsl;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.print.Dialect;
import dev.cloudloom.glsl.print.Lines;
import dev.cloudloom.glsl.print.Part;
import dev.cloudloom.glsl.print.Syntax;
import dev.cloudloom.glsl.print.Translation;
import dev.cloudloom.grammar.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;

/** A {@code .gdshader} for all of Godot's renderers, and the resources that go with it. */
public final class GodotTarget {
  private static final int INSTANCE_UNIFORMS = 16;
  private static final float INSPECTOR_STEP = 0.001f;

  private final Program program;
  private final Translation translation;

  private GodotTarget(Program program) {
    this.program = program;
    this.translation = new Translation(program, GodotProfile.of(program));
  }

  /**
   * The shader, then its materials, scene, scripts and textures.
   *
   * @throws InputException if the graph is past one of Godot's limits
   */
  public static SequencedMap<String, byte[]> files(Program graph) {
    Program program = ArrayTextures.apply(graph);
    checkInstances(program);
    GodotTarget target = new GodotTarget(program);
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(program.name() + ".gdshader", target.shader());
    // Keeping a week's precision costs a little, which a material without the script need not pay.
    Clock clock = Clock.of(program);
    boolean moves = !clock.program().equals(program);
    GodotTarget clocked = moves ? new GodotTarget(clock.program()) : target;
    String played = program.name() + (moves ? ".clocked" : "") + ".gdshader";
    files.computeIfAbsent(played, _ -> clocked.shader());

    GodotTextures textures = new GodotTextures(program);
    files.putAll(
        new GodotResources(program, target.translation.uniforms(), textures)
            .files(readsSprite(program)));
    files.putAll(
        new GodotScripts(program, clock, clocked.translation.uniforms(), textures).files(played));
    files.putAll(textures.files());
    return Exports.encode(files);
  }

  /** The name of each parameter's uniform: its own, unless Godot forbids that. */
  public static Map<Parameter, String> uniformNames(Program program) {
    return new GodotTarget(program).translation.uniforms();
  }

  /** Who holds a parameter in Godot, where a sky has no instances. */
  static Parameter.Storage storage(Program program, Parameter parameter) {
    return program.kind() == Kind.SKY && parameter.storage() == Parameter.Storage.INSTANCE
        ? Parameter.Storage.MATERIAL
        : parameter.storage();
  }

  private static boolean readsSprite(Program program) {
    return Walk.everything(program.roots()).stream()
        .anyMatch(value -> value.expr().equals(new Expr.Uniform(Scene.SPRITE)));
  }

  private static void checkInstances(Program program) {
    List<Parameter> instances =
        program.parameters().stream()
            .filter(parameter -> storage(program, parameter) == Parameter.Storage.INSTANCE)
            .toList();
    if (instances.size() > INSTANCE_UNIFORMS) {
      throw new InputException(
          "`"
              + program.name()
              + "` has "
              + instances.size()
              + " instance parameters, but Godot allows "
              + INSTANCE_UNIFORMS
              + "; join some into vectors, or drop `instance` from `"
              + instances.get(INSTANCE_UNIFORMS).name()
              + "` onwards");
    }
  }

  private String shader() {
    String fragment = fragment();
    Lines statements = new Lines(1);
    translation.writeVertex(fragment, statements);
    String vertex = statements.toString().isEmpty() ? "" : "void vertex() {\n" + statements + "}\n";
    List<Part> parts = translation.partsOf(vertex, fragment);
    EngineLimits.checkGodotTextures(program);
    EngineLimits.checkSize(program, translation.roots());
    return Exports.paragraphs(
        Exports.comment(Exports.origin(program)) + modes(),
        Exports.comment(program.doc()),
        uniforms(),
        Exports.declare(parts, varying -> varying.flat() ? "varying flat " : "varying "),
        vertex,
        fragment);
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

  private String fragment() {
    Lines out = new Lines(0);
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
    String color = translation.writeFragment(out, program.kind() != Kind.SKY);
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
    return out.toString();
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

  private String uniforms() {
    Lines out = new Lines(0);
    if (GodotScripts.hasGlobals(program)) {
      out.comment(
          "Godot refuses a global uniform that the project does not know. Loading "
              + GodotResources.materialFile(program)
              + " adds them.");
    }
    String group = "";
    for (Map.Entry<Parameter, String> entry : translation.uniforms().entrySet()) {
      Parameter parameter = entry.getKey();
      if (!parameter.group().equals(group)) {
        group = parameter.group();
        out.paste(out.toString().isEmpty() ? "" : "\n");
        String title = Dialect.GODOT.names(_ -> false).fresh(group);
        out.add(group.isEmpty() ? "group_uniforms;" : "group_uniforms " + title + ";");
      }
      out.doc(parameter.doc());
      out.add(uniform(parameter, entry.getValue()));
    }
    out.paste(group.isEmpty() ? "" : "group_uniforms;");
    return out.toString();
  }

  private String uniform(Parameter parameter, String name) {
    Parameter.Storage storage = storage(program, parameter);
    String scope =
        switch (storage) {
          case MATERIAL, SCENE -> "";
          case INSTANCE -> "instance ";
          case GLOBAL -> "global ";
        };
    List<String> hints = hints(parameter);
    return scope
        + "uniform "
        + Syntax.declare(parameter.type(), name)
        + (hints.isEmpty() ? "" : " : " + String.join(", ", hints))
        + (storage != Parameter.Storage.GLOBAL
                && program.defaults().get(parameter) instanceof Literal start
            ? " = " + Syntax.initialValue(start)
            : "")
        + ";";
  }

  private static List<String> hints(Parameter parameter) {
    List<String> hints = new ArrayList<>();
    Type type = parameter.type();
    Parameter.Range range = parameter.range();
    if (Exports.isImage(parameter)) {
      // Never source_color: a graph reads a texture's stored values.
      hints.add(
          (parameter.sampling().linear() ? "filter_linear" : "filter_nearest")
              + (parameter.sampling().mipmaps() ? "_mipmap" : ""));
      hints.add(parameter.sampling().repeat() ? "repeat_enable" : "repeat_disable");
    } else if (parameter.role() == Parameter.Role.COLOR
        && parameter.storage() != Parameter.Storage.GLOBAL) {
      // A global has its colour picker from the project, and must stay in sRGB.

      hints.add("source_color");
    } else if (range != null && (type.equals(Type.FLOAT) || type.equals(Type.INT))) {
      hints.add(rangeHint(type, range));
    }
    return hints;
  }

  /** The inspector rounds to a step, and its own is too coarse for a narrow range. */
  private static String rangeHint(Type type, Parameter.Range range) {
    List<Double> numbers = new ArrayList<>(List.of(range.low(), range.high()));
    float width = (float) (range.high() - range.low());
    if (width > 0 && width < 100 * INSPECTOR_STEP) {
      // Rounded first, since the float nearest to a power of ten may lie just below it.
      numbers.add(Math.pow(10, Math.floor((float) Math.log10(width)) - 2));
    }
    return numbers.stream()
        .map(number -> Syntax.initialValue(Literal.of(type, number)))
        .collect(Collectors.joining(", ", "hint_range(", ")"));
  }
}

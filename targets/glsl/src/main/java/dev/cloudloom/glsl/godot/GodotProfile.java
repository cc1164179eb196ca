package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.Exports;
import dev.cloudloom.glsl.print.Dialect;
import dev.cloudloom.glsl.print.Part;
import dev.cloudloom.glsl.print.Profile;
import dev.cloudloom.glsl.print.Profile.Reading;
import dev.cloudloom.glsl.print.Snippet;
import dev.cloudloom.glsl.print.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where Godot keeps each built-in, and the helpers that even out its three renderers. */
final class GodotProfile {
  private static final String IF_COMPATIBILITY = "#if CURRENT_RENDERER == RENDERER_COMPATIBILITY\n";

  /** Rounded, since the inverse puts a camera that is on a whole pixel just to one side of it. */
  private static final String CAMERA_2D =
      "round(inverse(SCREEN_MATRIX * CANVAS_MATRIX)[3].xy * 256.0) / 256.0";

  private static final List<Part> PARTS =
      List.of(
          new Part.Uniform(
              "use_custom_time",
              """
              /** Whether the clock is custom_time. Otherwise it is TIME, which restarts every hour. */
              uniform bool use_custom_time = false;
              """),
          new Part.Uniform(
              "custom_time",
              """
              /** The game's own clock, in seconds. */
              uniform float custom_time = 0.0;
              """),
          new Part.Uniform(
              "use_screen_uv",
              """
              /** Whether uv spans the screen, as in a volume's preview. Otherwise it is the mesh's. */
              uniform bool use_screen_uv = false;
              """),
          new Part.Uniform(
              "scene_depth",
              "uniform sampler2D scene_depth : hint_depth_texture, filter_nearest;\n",
              true),
          Part.Varying.smooth("v_world", Type.VEC2, "(MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy"),
          Part.Varying.flat("v_camera", Type.VEC2, CAMERA_2D),
          Part.Varying.smooth("v_tint", Type.VEC4, "COLOR"),
          Exports.DECODER,
          Exports.ENCODER,
          byRenderer(
              "An instance's colour in sRGB. Forward+ and Mobile decode it, even in 2D.",
              "vec4",
              "srgb_color",
              "color",
              "vec4(encoded_color(color.rgb), color.a)",
              "encoded_color"),
          byRenderer(
              "One of Godot's colours in linear light. Only Compatibility leaves them in sRGB.",
              "vec4",
              "linear_color",
              "decoded_color(color)",
              "color",
              "decoded_color"),
          byRenderer(
              "Linear light as the renderer wants it. Compatibility takes sRGB.",
              "vec3",
              "output_color",
              "encoded_color(color)",
              "color",
              "encoded_color"),
          new Part.Definition(
              "drawn_region",
              """
              // In uv. Godot negates a flipped sprite's size, and gives a polygon's in texels.
              vec4 drawn_region(vec4 rect, vec2 texel) {
              \tbool polygon = distance(rect.zw * texel, vec2(1.0)) < 0.0001;
              \treturn vec4(rect.xy, polygon ? vec2(1.0) : abs(rect.zw));
              }
              """),
          new Part.Definition(
              "size_on_screen",
              """
              // How many screen pixels the region spans.
              vec2 size_on_screen(vec2 at, vec4 region) {
              \tvec2 across = dFdx(at);
              \tvec2 down = dFdy(at);
              \treturn round(region.zw * inversesqrt(across * across + down * down));
              }
              """),
          new Part.Definition(
              "pixel_within",
              """
              // In screen pixels from the region's top left.
              vec2 pixel_within(vec2 at, vec4 region) {
              \treturn (at - region.xy) / region.zw * size_on_screen(at, region);
              }
              """,
              "size_on_screen"),
          new Part.Definition(
              "distance_to_scene",
              """
              // From the camera to the opaque scene. Depth is reversed: 0 is the far plane.
              float distance_to_scene(vec2 screen_uv, mat4 inverse_projection) {
              \tfloat depth = textureLod(scene_depth, screen_uv, 0.0).r;
              %s\tvec4 seen = inverse_projection * vec4(vec3(screen_uv, depth) * 2.0 - 1.0, 1.0);
              #else
              \tvec4 seen = inverse_projection * vec4(screen_uv * 2.0 - 1.0, depth, 1.0);
              #endif
              \treturn depth == 0.0 ? 1e9 : length(seen.xyz / seen.w);
              }
              """
                  .formatted(IF_COMPATIBILITY),
              "scene_depth"));

  private final Program program;
  private final String sunDirection;
  private final String sunColor;

  private GodotProfile(Program program) {
    this.program = program;
    sunDirection = nameOf(program, Scene.SUN_DIRECTION);
    sunColor = nameOf(program, Scene.SUN_COLOR);
  }

  static Profile of(Program program) {
    return new GodotProfile(program).profile();
  }

  private static Part byRenderer(
      String doc, String type, String name, String compatibility, String others, String... needs) {
    return new Part.Definition(
        name,
        """
        // %1$s
        %2$s %3$s(%2$s color) {
        %4$s\treturn %5$s;
        #else
        \treturn %6$s;
        #endif
        }
        """
            .formatted(doc, type, name, IF_COMPATIBILITY, compatibility, others),
        needs);
  }

  /** Which space a colour arrives in depends on the renderer and on who holds it. */
  private Map<Parameter, String> conversions() {
    Map<Parameter, String> conversions = new HashMap<>();
    for (Parameter color : Exports.colors(program)) {
      if (program.kind().isLinear()) {
        // No renderer decodes a global.
        boolean global = color.storage() == Parameter.Storage.GLOBAL;
        conversions.put(color, global ? Exports.DECODER.name() : "linear_color");
      } else if (color.storage() == Parameter.Storage.INSTANCE) {
        conversions.put(color, "srgb_color");
      }
    }
    return conversions;
  }

  /** A scene's uniform gives way to a parameter of the same name. */
  static String nameOf(Program program, Parameter scene) {
    boolean taken = program.parameters().stream().anyMatch(p -> p.name().equals(scene.name()));
    return (taken ? "scene_" : "") + scene.name();
  }

  private Profile profile() {
    Map<Expr, Reading> readings = new HashMap<>();
    for (Builtin builtin : Builtin.values()) {
      if (program.kind().has(builtin)) {
        readings.put(new Expr.Input(builtin), reading(builtin));
      }
    }
    readings.put(new Expr.Uniform(Scene.SPRITE), Reading.perPixel("TEXTURE"));
    List<Part> parts = new ArrayList<>();
    if (program.kind().isLinear()) {
      parts.add(sun(Scene.SUN_DIRECTION, sunDirection));
      parts.add(sun(Scene.SUN_COLOR, sunColor));
    }
    parts.addAll(PARTS);
    int varyings = RendererVariants.mostVaryings(program.kind());
    return new Profile(
        Dialect.GODOT,
        _ -> false,
        Set.of(),
        varyings,
        readings,
        conversions(),
        parts,
        List.of(),
        program.kind() != Kind.SKY);
  }

  private Part sun(Parameter scene, String name) {
    String when = program.kind() == Kind.SKY ? " Used only without a DirectionalLight3D." : "";
    String start = Syntax.literal(program.defaults().literal(scene));
    return new Part.Uniform(
        name, "/** %s%s */\nuniform vec3 %s = %s;\n".formatted(scene.doc(), when, name, start));
  }

  private Reading reading(Builtin builtin) {
    boolean sky = program.kind() == Kind.SKY;
    String region = "drawn_region(REGION_RECT, TEXTURE_PIXEL_SIZE)";
    String unitSun = "normalize(" + sunDirection + ")";
    return switch (builtin) {
      case TIME ->
          Reading.inMain("use_custom_time ? custom_time : TIME", "use_custom_time", "custom_time");
      case SCREEN_PIXEL -> Reading.perPixel("FRAGCOORD.xy");
      case UV ->
          program.kind() == Kind.SURFACE
              ? Reading.perPixel("use_screen_uv ? SCREEN_UV : UV", "use_screen_uv")
              : Reading.perPixel("UV");
      case RESOLUTION ->
          Reading.perPixel("size_on_screen(UV, " + region + ")", "size_on_screen", "drawn_region");
      case PIXEL ->
          Reading.perPixel("pixel_within(UV, " + region + ")", "pixel_within", "drawn_region");
      case WORLD -> Reading.perPixel("v_world", "v_world");
      case CAMERA_2D ->
          new Reading(Snippet.of("v_camera", "v_camera"), Snippet.of(CAMERA_2D), false);
      case SPRITE_REGION -> Reading.perPixel(region, "drawn_region");
      case SPRITE_TINT -> Reading.perPixel("v_tint", "v_tint");
      case POSITION -> Reading.perPixel("(INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz");
      case SCENE_DISTANCE ->
          Reading.perPixel(
              "distance_to_scene(SCREEN_UV, INV_PROJECTION_MATRIX)", "distance_to_scene");
      case DIRECTION ->
          Reading.perPixel(sky ? "EYEDIR" : "normalize(mat3(INV_VIEW_MATRIX) * VERTEX)");
      // Compatibility declares a sky's POSITION only after the shader's own functions.
      case CAMERA -> Reading.inMain(sky ? "POSITION" : "CAMERA_POSITION_WORLD");
      case SUN_DIRECTION ->
          Reading.inMain(
              sky ? "LIGHT0_ENABLED ? LIGHT0_DIRECTION : " + unitSun : unitSun, sunDirection);
      case SUN_COLOR ->
          sky
              ? Reading.inMain(
                  "LIGHT0_ENABLED ? linear_color(vec4(LIGHT0_COLOR, 1.0)).rgb * LIGHT0_ENERGY : "
                      + sunColor,
                  "linear_color",
                  sunColor)
              : Reading.anywhere(sunColor, sunColor);
      case COLUMN, ROW -> throw new IllegalArgumentException("only a projection has " + builtin);
    };
  }
}

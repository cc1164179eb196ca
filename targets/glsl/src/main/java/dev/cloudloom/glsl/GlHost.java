package dev.cloudloom.glsl;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.print.Dialect;
import dev.cloudloom.glsl.print.Lines;
import dev.cloudloom.glsl.print.Part;
import dev.cloudloom.glsl.print.Profile;
import dev.cloudloom.glsl.print.Profile.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A host that runs plain GLSL stages, and its words for what every such host has. The rest of a
 * graph's built-ins come from uniforms that start with {@code u_}.
 *
 * @param uv with y down
 * @param flatten what follows a point of the host's world to give one of the 2D world
 * @param far the depth of the far plane
 * @param varyings how many vectors the stages may use
 * @param extras the parts that the words need, and {@code depth_ahead} for the host's depth buffer
 */
public record GlHost(
    String position,
    String uv,
    String model,
    String view,
    String projection,
    String camera,
    String flatten,
    String far,
    Predicate<String> reserved,
    Set<String> attributes,
    int varyings,
    List<Part> extras) {

  /** The fewest varying vectors that OpenGL 3.3 and WebGL 2 allow. */
  public static final int VARYINGS = 15;

  private static final List<Part> UNIFORMS =
      List.of(
          uniform("float", "u_time", "The clock, in seconds."),
          uniform("vec4", "u_viewport", "As given to glViewport: left, bottom, width, height."),
          uniform("vec2", "u_resolution", "The size of the rectangle, in screen pixels."),
          uniform("sampler2D", "u_sprite", Scene.SPRITE.doc()),
          uniform("vec4", "u_sprite_region", Scene.SPRITE_REGION.doc()),
          uniform("vec4", "u_sprite_tint", Scene.SPRITE_TINT.doc()),
          uniform("vec3", "u_sun_direction", "The unit vector towards the sun."),
          uniform("vec3", "u_sun_color", Scene.SUN_COLOR.doc()),
          uniform("bool", "u_screen_uv", "Whether uv spans the viewport instead of the mesh."),
          uniform("bool", "u_has_scene_depth", "Whether u_scene_depth is set."),
          uniform("sampler2D", "u_scene_depth", "The opaque scene's depth, over the viewport."));

  public static Part uniform(String type, String name, String doc) {
    String text = "// %s\nuniform %s %s;\n".formatted(doc, type, name);
    return new Part.Uniform(name, text, type.startsWith("sampler"));
  }

  /** Writes the statement that places a vertex. A sky lies on the far plane. */
  void place(Kind kind, Lines out) {
    if (kind == Kind.SKY) {
      out.add("gl_Position = vec4(%s.xy, %s, 1.0);".formatted(position, far));
      out.needs(far);
    } else {
      out.add(
          "gl_Position = %s * (%s * (%s * vec4(%s, 1.0)));"
              .formatted(projection, view, model, position));
      out.needs(projection, view, model);
    }
  }

  Profile profile(Program program) {
    Map<Expr, Reading> readings = new HashMap<>();
    for (Builtin builtin : Builtin.values()) {
      if (program.kind().has(builtin)) {
        readings.put(new Expr.Input(builtin), reading(builtin, program));
      }
    }
    readings.put(new Expr.Uniform(Scene.SPRITE), Reading.anywhere("u_sprite", "u_sprite"));
    List<Part> parts = new ArrayList<>(extras);
    parts.addAll(UNIFORMS);
    parts.addAll(varyings(program.kind()));
    parts.addAll(functions());
    Map<Parameter, String> conversions = new HashMap<>();
    if (program.kind().isLinear()) {
      Exports.colors(program).forEach(color -> conversions.put(color, Exports.DECODER.name()));
    }
    return new Profile(
        Dialect.GLSL,
        reserved,
        attributes,
        varyings,
        readings,
        conversions,
        parts,
        List.of(),
        true);
  }

  private Reading reading(Builtin builtin, Program program) {
    return switch (builtin) {
      case TIME, RESOLUTION, SPRITE_REGION, SPRITE_TINT, SUN_DIRECTION, SUN_COLOR ->
          Reading.anywhere("u_" + builtin.word(), "u_" + builtin.word());
      case SCREEN_PIXEL ->
          Reading.perPixel(
              "vec2(gl_FragCoord.x - u_viewport.x, u_viewport.y + u_viewport.w - gl_FragCoord.y)",
              "u_viewport");
      case UV -> uv(program);
      case PIXEL -> Reading.perPixel("v_pixel", "v_pixel");
      case WORLD -> Reading.perPixel("v_world", "v_world");
      case CAMERA_2D -> Reading.inMain(camera + flatten, camera);
      case POSITION -> Reading.perPixel("at_centre(v_position)", "at_centre", "v_position");
      case SCENE_DISTANCE -> Reading.perPixel("distance_to_scene()", "distance_to_scene");
      case DIRECTION ->
          program.kind() == Kind.SKY
              ? Reading.perPixel("normalize(v_ray)", "v_ray")
              : Reading.perPixel("view_direction()", "view_direction");
      case CAMERA -> Reading.anywhere(camera, camera);
      case COLUMN, ROW -> throw new IllegalArgumentException("only a projection has " + builtin);
    };
  }

  private static Reading uv(Program program) {
    if (program.kind() == Kind.CANVAS) {
      return Reading.perPixel("v_uv", "v_uv");
    }
    return !PreviewScene.isVolume(program)
        ? Reading.perPixel("at_centre(vec3(v_uv, 0.0)).xy", "at_centre", "v_uv")
        : Reading.perPixel(
            "u_screen_uv ? vec2(viewport_place().x, 1.0 - viewport_place().y) : v_uv",
            "u_screen_uv",
            "viewport_place",
            "v_uv");
  }

  private List<Part> varyings(Kind kind) {
    String inSprite = "u_sprite_region.xy + " + uv + " * u_sprite_region.zw";
    String world = "(%s * vec4(%s, 1.0))".formatted(model, position);
    String slope =
        "(%1$s.xy + %2$s[2].xy) / vec2(%2$s[0].x, %2$s[1].y)".formatted(position, projection);
    return List.of(
        kind == Kind.CANVAS
            ? Part.Varying.smooth("v_uv", Type.VEC2, inSprite, "u_sprite_region")
            : Part.Varying.smooth("v_uv", Type.VEC2, uv),
        Part.Varying.smooth("v_pixel", Type.VEC2, uv + " * u_resolution", "u_resolution"),
        Part.Varying.smooth("v_world", Type.VEC2, world + flatten, model),
        Part.Varying.smooth("v_clip", Type.VEC3, "gl_Position.xyw"),
        Part.Varying.smooth("v_position", Type.VEC3, world + ".xyz", model),
        Part.Varying.smooth(
            "v_ray",
            Type.VEC3,
            "vec3(%s, -1.0) * mat3(%s)".formatted(slope, view),
            projection,
            view));
  }

  private List<Part> functions() {
    return List.of(
        Exports.DECODER,
        Exports.ENCODER,
        new Part.Definition(
            "viewport_place",
            """
            // This pixel in the viewport, 0..1 from its bottom left.
            vec2 viewport_place() {
            \treturn (gl_FragCoord.xy - u_viewport.xy) / u_viewport.zw;
            }
            """,
            "u_viewport"),
        new Part.Definition(
            "at_centre",
            """
            // A varying at this pixel's very centre. Some rasterisers round a mesh's corners and so
            // interpolate another point nearby. What is divided by w is linear on the screen.
            vec3 at_centre(vec3 value) {
            \tvec4 over_w = vec4(value, 1.0) / v_clip.z;
            \tvec2 drawn = (v_clip.xy / v_clip.z * 0.5 + 0.5) * u_viewport.zw;
            \tvec2 steps = gl_FragCoord.xy - u_viewport.xy - drawn;
            \tmat2 stride = mat2(dFdx(drawn), dFdy(drawn));
            \tsteps = abs(determinant(stride)) > 0.1 ? inverse(stride) * steps : vec2(0.0);
            \tvec4 change = dFdx(over_w) * steps.x + dFdy(over_w) * steps.y;
            \treturn value + (change.xyz - value * change.w) / (over_w.w + change.w);
            }
            """,
            "v_clip",
            "u_viewport"),
        new Part.Definition(
            "view_direction",
            """
            // Through this pixel's centre. Rasterisers round a mesh's corners, which would bend it.
            vec3 view_direction() {
            \tif (%1$s[2].w == 0.0) { // orthographic
            \t\treturn normalize(v_position - %3$s);
            \t}
            \tvec2 place = viewport_place() * 2.0 - 1.0 + %1$s[2].xy;
            \treturn normalize(vec3(place / vec2(%1$s[0].x, %1$s[1].y), -1.0) * mat3(%2$s));
            }
            """
                .formatted(projection, view, camera),
            projection,
            view,
            camera,
            "v_position",
            "viewport_place"),
        new Part.Definition(
            "distance_to_scene",
            """
            // From a perspective camera to the opaque scene behind this pixel.
            float distance_to_scene() {
            \tfloat depth = textureLod(u_scene_depth, viewport_place(), 0.0).r;
            \tif (!u_has_scene_depth || depth == %1$s) {
            \t\treturn 1e9;
            \t}
            \treturn depth_ahead(depth) / -(mat3(%2$s) * view_direction()).z;
            }
            """
                .formatted(far, view),
            far,
            view,
            "u_scene_depth",
            "u_has_scene_depth",
            "viewport_place",
            "depth_ahead",
            "view_direction"));
  }
}

package dev.cloudloom.compiler.live;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The uniforms through which a player drives one cache. Their names are free in the graph.
 *
 * @param drawn the keyframe being drawn, for the cache's own pass
 * @param older the keyframe that is fading out, for the display. In the screen domain it is the
 *     last frame's, and the pass reads it
 * @param newer the keyframe that is fading in
 * @param fade the share of {@code newer}, from 0 to 1. In the screen domain the pass reads it, as
 *     the share of {@code older}
 * @param frustum for the screen domain, in both programs
 * @param olderFrustum what that was in the last frame, for the pass
 */
public record CacheUniforms(
    Drawn drawn, Shown older, Shown newer, Parameter fade, Frustum frustum, Frustum olderFrustum) {
  /**
   * What a pass reads in place of an engine's built-ins.
   *
   * @param size {@code vec4}: the keyframe's width and height in texels, then its jitter offset
   * @param origin {@code vec3}: the camera. On a canvas that is {@code camera_2d} and 0. In a
   *     surface's plane domain it is the camera's x and z, with the mesh's y
   */
  public record Drawn(
      Parameter size, Parameter origin, Parameter sunDirection, Parameter sunColor) {}

  /**
   * A finished keyframe.
   *
   * @param image half floats, filtered, with the keyframe in its top left corner
   * @param shape {@code vec4}: the keyframe's width and height, then one over those of the image
   * @param view {@code vec4}: its origin, then its age in seconds, which is negative at first
   */
  public record Shown(Parameter image, Parameter shape, Parameter view) {}

  /**
   * The camera's rays, as three {@code vec3}s in world space: the ray at {@code uv} of the screen
   * is {@code corner + across * uv.x + down * uv.y}, of any length.
   */
  public record Frustum(Parameter corner, Parameter across, Parameter down) {}

  static CacheUniforms named(String cache, Names names) {
    Factory make = new Factory(cache, names);
    return new CacheUniforms(
        new Drawn(
            make.of("size", Type.VEC4),
            make.of("origin", Type.VEC3),
            make.of("sun_direction", Type.VEC3),
            make.of("sun_color", Type.VEC3)),
        make.shown("older"),
        make.shown("newer"),
        make.of("fade", Type.FLOAT),
        make.frustum(""),
        make.frustum("older_"));
  }

  /** All of them, each set to zeros or one black pixel. */
  Settings blanks() {
    Map<Parameter, Setting> blanks = new LinkedHashMap<>();
    for (Parameter uniform :
        List.of(
            drawn.size,
            drawn.origin,
            drawn.sunDirection,
            drawn.sunColor,
            older.image,
            older.shape,
            older.view,
            newer.image,
            newer.shape,
            newer.view,
            fade,
            frustum.corner,
            frustum.across,
            frustum.down,
            olderFrustum.corner,
            olderFrustum.across,
            olderFrustum.down)) {
      blanks.put(
          uniform,
          uniform.type() instanceof Type.Image
              ? new Texture(1, 1, 1, ImageFormat.HALF, 4, new byte[8])
              : Literal.of(uniform.type(), 0));
    }
    return new Settings(blanks);
  }

  private record Factory(String cache, Names names) {
    Parameter of(String suffix, Type type) {
      Parameter.Role role =
          type instanceof Type.Image ? Parameter.Role.TEXTURE : Parameter.Role.NUMBER;
      return new Parameter(
          names.fresh(cache + "_" + suffix),
          type,
          role,
          Parameter.Storage.MATERIAL,
          null,
          Parameter.Sampling.DEFAULT,
          "Cache",
          "");
    }

    Frustum frustum(String age) {
      return new Frustum(
          of(age + "corner", Type.VEC3),
          of(age + "across", Type.VEC3),
          of(age + "down", Type.VEC3));
    }

    Shown shown(String age) {
      return new Shown(
          of(age, new Type.Image(2, ImageFormat.HALF)),
          of(age + "_shape", Type.VEC4),
          of(age + "_view", Type.VEC4));
    }
  }
}

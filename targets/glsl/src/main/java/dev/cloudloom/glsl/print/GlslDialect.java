package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Literal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A shading language. They share expressions and statements, and differ in their own words. */
public enum GlslDialect {
  /** GLSL 3.30 and GLSL ES 3.00. What later versions take is avoided too, so that it ports. */
  GLSL(
      """
      active asm atomic_uint attribute buffer cast centroid class coherent common double enum
      extern external filter fixed goto half inline input interface invariant layout long main
      namespace noinline noperspective output packed partition patch precise precision public
      readonly resource restrict row_major sample shared short sizeof static subroutine superp
      template this typedef union unsigned using volatile writeonly defined ftransform noise1 noise2
      noise3 noise4 packDouble2x32 unpackDouble2x32 barrier memoryBarrier
      """),
  GODOT(
      """
      shader_type render_mode stencil_mode group_uniforms instance global source_color
      color_conversion_disabled instance_index vertex fragment light sky fog start process defined
      constants

      ALBEDO ALPHA ALPHA_ANTIALIASING_EDGE ALPHA_HASH_SCALE ALPHA_SCISSOR_THRESHOLD
      ALPHA_TEXTURE_COORDINATE ANISOTROPY ANISOTROPY_FLOW AO AO_LIGHT_AFFECT ATTENUATION
      AT_CUBEMAP_PASS AT_HALF_RES_PASS AT_LIGHT_PASS AT_QUARTER_RES_PASS BACKLIGHT BENT_NORMAL_MAP
      BINORMAL BONE_INDICES BONE_WEIGHTS CAMERA_DIRECTION_WORLD CAMERA_POSITION_WORLD
      CAMERA_VISIBLE_LAYERS CANVAS_MATRIX CLEARCOAT CLEARCOAT_ROUGHNESS CLIP_SPACE_FAR COLOR
      CURRENT_RENDERER CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3 DEPTH DEPTH_TEXTURE DIFFUSE_LIGHT E EMISSION
      EXPOSURE EYEDIR EYE_OFFSET FOG FRAGCOORD FRONT_FACING HALF_RES_COLOR INSTANCE_CUSTOM
      INSTANCE_ID INV_PROJECTION_MATRIX INV_VIEW_MATRIX IN_SHADOW_PASS IRRADIANCE IS_MULTIVIEW
      LIGHT LIGHT_COLOR LIGHT_DIRECTION
      LIGHT_ENERGY LIGHT_IS_DIRECTIONAL LIGHT_POSITION LIGHT_VERTEX
      MAIN_CAM_INV_VIEW_MATRIX METALLIC MODELVIEW_MATRIX MODELVIEW_NORMAL_MATRIX MODEL_MATRIX
      MODEL_NORMAL_MATRIX NODE_POSITION_VIEW NODE_POSITION_WORLD NORMAL NORMAL_MAP NORMAL_MAP_DEPTH
      NORMAL_ROUGHNESS_TEXTURE NORMAL_TEXTURE OUTPUT_IS_SRGB PI POINT_COORD POINT_SIZE POSITION
      PREMUL_ALPHA_FACTOR PROJECTION_MATRIX QUARTER_RES_COLOR RADIANCE REGION_RECT
      RENDERER_COMPATIBILITY RENDERER_FORWARD_PLUS RENDERER_MOBILE RIM RIM_TINT ROUGHNESS
      SCREEN_MATRIX SCREEN_PIXEL_SIZE SCREEN_TEXTURE SCREEN_UV SHADOW_MODULATE SHADOW_VERTEX
      SKY_COORDS SPECULAR SPECULAR_AMOUNT SPECULAR_LIGHT SPECULAR_SHININESS
      SPECULAR_SHININESS_TEXTURE SSS_STRENGTH SSS_TRANSMITTANCE_BOOST SSS_TRANSMITTANCE_COLOR
      SSS_TRANSMITTANCE_DEPTH TANGENT TAU TEXTURE TEXTURE_PIXEL_SIZE TIME UV UV2 VERTEX VERTEX_ID
      VIEW VIEWPORT_SIZE VIEW_INDEX VIEW_MATRIX VIEW_MONO_LEFT VIEW_RIGHT Z_CLIP_SCALE

      filter_linear filter_linear_mipmap filter_linear_mipmap_anisotropic filter_nearest
      filter_nearest_mipmap filter_nearest_mipmap_anisotropic hint_anisotropy hint_default_black
      hint_default_transparent hint_default_white hint_depth_texture hint_enum hint_normal
      hint_normal_roughness_texture hint_range hint_roughness_a hint_roughness_b hint_roughness_g
      hint_roughness_gray hint_roughness_normal hint_roughness_r hint_screen_texture repeat_disable
      repeat_enable screen_uv_to_sdf sdf_to_screen_uv texture_sdf texture_sdf_normal
      """);

  private static final Set<String> SHARED =
      words(
          """
          bool break case const continue default discard do else false flat float for highp if in
          inout int lowp mediump out return smooth struct switch true uint uniform varying void
          while

          abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract bitfieldInsert
          bitfieldReverse ceil clamp cos cosh cross degrees determinant distance dot equal exp exp2
          faceforward findLSB findMSB floatBitsToInt floatBitsToUint floor fma fract frexp
          greaterThan greaterThanEqual imulExtended intBitsToFloat inverse inversesqrt isinf isnan
          ldexp length lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf normalize
          not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh
          smoothstep sqrt step tan tanh texture transpose trunc uaddCarry uintBitsToFloat
          umulExtended usubBorrow
          """);

  /** Types and functions that come in families. None has an underscore, so numbering escapes. */
  private static final Pattern FAMILIES =
      Pattern.compile(
          """
          [biudhf]?vec[234] | d?mat[234](x[234])? | [iu]?(sampler|image)[A-Z123][A-Za-z0-9]*
          | (texture|shadow)([123]D|Cube|Size|Proj|Lod|Grad|Offset|Gather|Query)[A-Za-z]*
          | texelFetch(Offset)? | (un)?pack(Half|[SU]norm)\\dx\\d+
          | (dFd[xy]|fwidth)(Coarse|Fine)? | LIGHT[0-3]_[A-Z]+
          """,
          Pattern.COMMENTS);

  /** Godot's tokeniser takes {@code dus_} for its own escape, and reads only the underscore. */
  private static final Pattern GODOT_ESCAPE = Pattern.compile("(?<=dus)_(.)");

  @SuppressWarnings("ImmutableEnumChecker") // It cannot be modified.
  private final Set<String> own;

  GlslDialect(String own) {
    this.own = words(own);
  }

  private boolean reserves(String word) {
    return own.contains(word) || SHARED.contains(word) || FAMILIES.matcher(word).matches();
  }

  /** An outermost scope, which also avoids some words of the host's. */
  public Names names(Predicate<String> reserved) {
    return new Names(reserved.or(this::reserves), this::spell);
  }

  /** A constant within code, which Godot needs spelt otherwise than a default value. */
  String literal(Literal literal) {
    return this == GODOT ? GlslSyntax.godotLiteral(literal) : GlslSyntax.literal(literal);
  }

  private String spell(String name) {
    return this == GODOT && name.contains("dus_")
        ? GODOT_ESCAPE.matcher(name).replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT))
        : name;
  }

  /** The words of a text, which white space separates. */
  public static Set<String> words(String text) {
    return Arrays.stream(text.strip().split("\\s+", -1)).collect(Collectors.toUnmodifiableSet());
  }
}

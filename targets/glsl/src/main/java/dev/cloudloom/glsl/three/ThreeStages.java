package dev.cloudloom.glsl.three;

import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.glsl.GlHost;
import dev.cloudloom.glsl.GlStages;
import dev.cloudloom.glsl.print.Dialect;
import dev.cloudloom.glsl.print.Lines;
import dev.cloudloom.glsl.print.Part;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A graph's stages as a {@code ShaderMaterial} takes them. */
public final class ThreeStages {
  /** What three.js writes ahead of the stages, and the uniforms that it sets in any material. */
  private static final Set<String> PREFIX =
      Dialect.words(
          """
          modelMatrix modelViewMatrix projectionMatrix viewMatrix normalMatrix cameraPosition
          isOrthographic instanceMatrix instanceColor pc_fragColor luminance saturate toneMapping
          toneMappingExposure linearToOutputTexel sRGBTransferEOTF sRGBTransferOETF
          LinearTransferOETF RRTAndODTFit agxDefaultContrastApprox OPAQUE DITHERING DOUBLE_SIDED
          FLIP_SIDED FLAT_SHADED TONE_MAPPING HIGH_PRECISION PREMULTIPLIED_ALPHA ALPHA_TO_COVERAGE
          SHADER_NAME SHADER_TYPE LINEAR_REC2020_TO_LINEAR_SRGB LINEAR_SRGB_TO_LINEAR_REC2020
          receiveShadow dfgLUT boneTexture bindMatrix bindMatrixInverse morphTexture
          morphTargetBaseInfluence morphTargetInfluences morphTargetsTexture morphTargetsTextureSize
          """);

  /** The counts of lights and clipping planes are replaced as text, also inside longer names. */
  private static final Pattern PREFIX_FAMILIES =
      Pattern.compile(
          "(USE|HAS|SHADOWMAP|MORPHTARGETS)_[A-Z_]+|[A-Za-z]+ToneMapping|.*(NUM|UNION)_.*(LIGHT|CLIPPING).*");

  private static final Part FAR_PLANE =
      new Part.Definition(
          "FAR_PLANE",
          """
          #ifdef USE_REVERSED_DEPTH_BUFFER
          const float FAR_PLANE = 0.0;
          #else
          const float FAR_PLANE = 1.0;
          #endif
          """);

  private static final Part DEPTH_AHEAD =
      new Part.Definition(
          "depth_ahead",
          """
          // How far ahead of the camera a value of the depth buffer lies.
          float depth_ahead(float depth) {
          #if defined(USE_LOGARITHMIC_DEPTH_BUFFER)
          \treturn exp2(depth * 2.0 / logDepthBufFC) - 1.0;
          #elif defined(USE_REVERSED_DEPTH_BUFFER)
          \treturn u_projection[3].z / (depth + u_projection[2].z);
          #else
          \treturn u_projection[3].z / (depth * 2.0 - 1.0 + u_projection[2].z);
          #endif
          }
          """,
          "logDepthBufFC",
          "u_projection");

  private static final GlHost HOST =
      new GlHost(
          "position",
          "vec2(uv.x, 1.0 - uv.y)",
          "modelMatrix",
          "viewMatrix",
          "u_projection",
          "cameraPosition",
          ".xy * vec2(1.0, -1.0)",
          FAR_PLANE.name(),
          word -> PREFIX.contains(word) || PREFIX_FAMILIES.matcher(word).matches(),
          Set.of("position", "normal", "uv", "uv1", "uv2", "uv3", "skinIndex", "skinWeight"),
          // GLSL ES counts gl_FragCoord as one.
          GlHost.VARYINGS - 1,
          List.of(
              GlHost.uniform("bool", "u_linear_output", "Whether the target holds linear light."),
              GlHost.uniform("mat4", "u_projection", "projectionMatrix, for both stages."),
              GlHost.uniform("float", "logDepthBufFC", "Set by three.js, for logarithmic depth."),
              FAR_PLANE,
              DEPTH_AHEAD));

  private ThreeStages() {}

  public static GlStages of(Program program) {
    return GlStages.of(program, HOST, false, (color, out) -> output(program, color, out));
  }

  private static void output(Program program, String color, Lines out) {
    out.comment("A composer's float buffers would blend values that the screen cuts off first.");
    out.add("gl_FragColor = vec4(max(%1$s.rgb, 0.0), clamp(%1$s.a, 0.0, 1.0));".formatted(color));
    if (program.kind().isLinear()) {
      out.paste("#include <tonemapping_fragment>\n#include <colorspace_fragment>");
    } else {
      out.open("if (u_linear_output)");
      out.add("gl_FragColor = decoded_color(gl_FragColor);");
      out.needs("u_linear_output", "decoded_color");
      out.close();
    }
    if (program.state().blend() == RenderState.Blend.OPAQUE) {
      out.comment("The page would show through.");
      out.paste("#ifdef OPAQUE\ngl_FragColor.a = 1.0;\n#endif");
    }
    if (program.kind() != Kind.SKY) {
      out.paste("#ifdef USE_LOGARITHMIC_DEPTH_BUFFER");
      out.add(
          "gl_FragDepth = isOrthographic ? gl_FragCoord.z"
              + " : log2(1.0 + 1.0 / gl_FragCoord.w) * logDepthBufFC * 0.5;");
      out.needs("logDepthBufFC");
      out.paste("#endif");
    }
  }
}

package dev.cloudloom.glsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.glsl.print.Dialect;
import dev.cloudloom.glsl.print.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An ES module for three.js: the graph's data and stages, then the code that all modules of its
 * kind share, which is kept in resources.
 */
public final class ThreeTarget {
  /** What three.js writes ahead of a {@code ShaderMaterial}'s stages. */
  private static final Set<String> PREFIX =
      Dialect.words(
          """
          modelMatrix modelViewMatrix projectionMatrix viewMatrix normalMatrix cameraPosition
          isOrthographic instanceMatrix instanceColor pc_fragColor luminance saturate toneMapping
          toneMappingExposure linearToOutputTexel sRGBTransferEOTF sRGBTransferOETF
          LinearTransferOETF RRTAndODTFit agxDefaultContrastApprox OPAQUE DITHERING DOUBLE_SIDED
          FLIP_SIDED FLAT_SHADED TONE_MAPPING HIGH_PRECISION PREMULTIPLIED_ALPHA ALPHA_TO_COVERAGE
          SHADER_NAME SHADER_TYPE LINEAR_REC2020_TO_LINEAR_SRGB LINEAR_SRGB_TO_LINEAR_REC2020
          """);

  private static final Pattern PREFIX_FAMILIES =
      Pattern.compile("(USE|NUM|HAS|SHADOWMAP|UNION)_[A-Z_]+|[A-Za-z]+ToneMapping");

  private static final GlHost HOST =
      new GlHost(
          "position",
          "vec2(uv.x, 1.0 - uv.y)",
          "modelMatrix",
          "viewMatrix",
          "u_projection",
          "cameraPosition",
          ".xy * vec2(1.0, -1.0)",
          word -> PREFIX.contains(word) || PREFIX_FAMILIES.matcher(word).matches(),
          Set.of("position", "normal", "uv", "uv1", "uv2", "uv3"),
          List.of(
              GlHost.uniform("bool", "u_linear_output", "Whether the target holds linear light."),
              GlHost.uniform("mat4", "u_projection", "projectionMatrix, for both stages.")));

  private ThreeTarget() {}

  public static SequencedMap<String, byte[]> files(Program program) {
    GlStages stages = stages(program);
    String module =
        Exports.paragraphs(
            Exports.comment(Exports.origin(program)) + "import * as THREE from 'three';\n",
            new ThreeData(program, stages).declarations(),
            state(program.state()),
            "export const vertexShader = /* glsl */ " + template(stages.vertex()),
            "export const fragmentShader = /* glsl */ " + template(stages.fragment()),
            resource("material.js"),
            resource(program.kind() == Kind.CANVAS ? "canvas.js" : "world.js"),
            program.kind() == Kind.CANVAS ? "" : resource(program.kind().word() + ".js"));
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(program.name() + ".js", module);
    return Exports.encode(files);
  }

  static GlStages stages(Program program) {
    return GlStages.of(program, HOST, false, (color, out) -> output(program.kind(), color, out));
  }

  private static void output(Kind kind, String color, Lines out) {
    if (kind.isLinear()) {
      out.add("gl_FragColor = " + color + ";");
      out.paste("#include <tonemapping_fragment>\n#include <colorspace_fragment>");
    } else {
      out.add("gl_FragColor = u_linear_output ? decoded_color(%1$s) : %1$s;".formatted(color));
    }
  }

  private static String state(RenderState state) {
    String blending =
        switch (state.blend()) {
          case MIX -> "THREE.NormalBlending";
          case ADD -> "THREE.AdditiveBlending";
          case MULTIPLY ->
              "THREE.CustomBlending,\n  blendSrc: THREE.DstColorFactor,\n  blendDst: THREE.ZeroFactor";
          case OPAQUE -> "THREE.NoBlending";
        };
    String side =
        switch (state.cull()) {
          case NONE -> "DoubleSide";
          case BACK -> "FrontSide";
          case FRONT -> "BackSide";
        };
    return """
    const renderState = {
      transparent: %s,
      blending: %s,
      side: THREE.%s,
      depthTest: %s,
      depthWrite: %s,
    };
    """
        .formatted(
            state.blend() != RenderState.Blend.OPAQUE,
            blending,
            side,
            state.depthTest(),
            state.depthWrite());
  }

  private static String template(String glsl) {
    return "`\n" + glsl.replaceAll("[\\\\`$]", "\\\\$0") + "`;\n";
  }

  private static String resource(String name) {
    try (InputStream in = ThreeTarget.class.getResourceAsStream("three/" + name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.cloudloom.render.gl;

import java.util.List;
import java.util.regex.Pattern;

/** Gives a shader what Shadertoy puts around it: its uniforms, and a {@code main}. */
final class Shadertoy {
  /** Those with a value keep it, unless the graph has a parameter of that name. */
  private static final List<String> UNIFORMS =
      List.of(
          "vec3 iResolution",
          "float iTime",
          "vec4 iMouse = vec4(0.0)",
          "int iFrame = 0",
          "vec4 iDate = vec4(0.0)",
          "float iTimeDelta = 0.016666668",
          "float iFrameRate = 60.0",
          "float iSampleRate = 44100.0",
          "float iChannelTime[4] = float[](0.0, 0.0, 0.0, 0.0)",
          "sampler2D iChannel0",
          "sampler2D iChannel1",
          "sampler2D iChannel2",
          "sampler2D iChannel3");

  private static final String CHANNEL_SIZES =
      """
      #define cloudloom_size(channel) vec3(textureSize(channel, 0), 1.0)
      #define iChannelResolution vec3[](cloudloom_size(iChannel0), cloudloom_size(iChannel1), \
      cloudloom_size(iChannel2), cloudloom_size(iChannel3))
      """;

  /** Shadertoy shows no alpha. */
  private static final String MAIN =
      """

      void main() {
        vec4 cloudloom_image = vec4(0.0);
        mainImage(cloudloom_image, gl_FragCoord.xy);
        gl_FragColor = vec4(cloudloom_image.rgb, 1.0);
      }
      """;

  private Shadertoy() {}

  /** A shader without comments, on the same line numbers. One with a {@code main} is left alone. */
  static String completed(String shader) {
    if (!has(shader, "\\bmainImage\\b") || has(shader, "\\bvoid\\s+main\\b")) {
      return shader;
    } else if (has(shader, "#\\s*version\\b")) {
      return shader + MAIN;
    }
    String macros = "#define HW_PERFORMANCE 1\n";
    if (has(shader, "iChannelResolution") && !declares(shader, "iChannelResolution")) {
      macros += CHANNEL_SIZES;
    }
    // Shadertoy has dropped this name, and so some shaders declare it for themselves.
    if (!has(shader, "\\b(float|define)\\s+iGlobalTime\\b")) {
      macros += "#define iGlobalTime iTime\n";
    }
    var before = new StringBuilder(macros);
    for (String uniform : UNIFORMS) {
      String name = uniform.split("\\W", -1)[1];
      if ((macros + shader).contains(name) && !declares(shader, name)) {
        before.append("uniform ").append(uniform).append(";\n");
      }
    }
    return before + "#line 1\n" + shader + MAIN;
  }

  private static boolean declares(String shader, String uniform) {
    return has(shader, "\\buniform\\b[^;]*\\b" + uniform + "\\b");
  }

  private static boolean has(String shader, String pattern) {
    return Pattern.compile(pattern).matcher(shader).find();
  }
}

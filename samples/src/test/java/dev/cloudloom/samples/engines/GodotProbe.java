package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.render.Picture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one change that the harness makes to an export: it gets a shader's output past Godot's
 * blending and buffers, which are no part of the picture.
 *
 * <p>In 2D it turns blending off. In 3D that cannot be done, and two renderers lose dark values. So
 * a last line sends colour or alpha out as an opaque colour, squeezed into the bright end. A pixel
 * that stays black was discarded, or is off the mesh.
 *
 * @param encoded whether the renderer takes 3D colours in sRGB, not in linear light
 */
record GodotProbe(boolean encoded) {
  private static final double FLOOR = 0.25;

  private static final String FUNCTIONS =
      """
      uniform bool capture_alpha = false;
      vec3 capture_encode(vec3 c) {
        return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
      }
      vec3 capture(vec3 color, float alpha) {
        vec3 value = clamp(color, 0.0, 1.0);
        value = capture_alpha ? vec3(clamp(alpha, 0.0, 1.0)) : ENCODED ? value : capture_encode(value);
        value = mix(vec3(FLOOR), vec3(1.0), value);
        return ENCODED ? value : pow((value + 0.055) / 1.055, vec3(2.4));
      }
      """;

  String attach(String shader) {
    String unblended = shader.replaceFirst("(?m)^(render_mode .*)blend_add", "$1blend_mix");
    if (shader.contains("\nshader_type spatial;")) {
      boolean transparent = shader.contains("\tALPHA = ");
      // A volume discards its clear pixels, whose colour is compared too.
      return append(
          unblended.replace("(ALPHA == 0.0", "(false"),
          "fragment",
          transparent
              ? "ALBEDO = capture(ALBEDO, ALPHA); ALPHA = 1.0;"
              : "ALBEDO = capture(ALBEDO, 1.0);");
    }
    if (shader.contains("\nshader_type sky;")) {
      // The squeeze would magnify Mobile's dither. A coarse sky leaves by FOG.
      return append(
          shader.replace("(floor(color * steps + noise) + 0.25) / steps", "color"),
          "sky",
          "if (!AT_HALF_RES_PASS && !AT_QUARTER_RES_PASS) {"
              + " COLOR = capture(COLOR, 1.0); FOG.rgb = capture(FOG.rgb, 1.0); }");
    }
    return unblended.replaceFirst("(?m)^(render_mode .*)blend_mix", "$1blend_disabled");
  }

  /** Undoes the squeeze. A sky has no alpha. */
  static Picture decode(Picture color, @Nullable Picture alpha) {
    Picture picture = new Picture(color.width(), color.height());
    for (int i = 0; i < picture.argb().length; i++) {
      int rgb = color.argb()[i];
      if ((rgb & 0xff) > 255 * FLOOR / 2) {
        int opacity = alpha == null ? 255 : stretch(alpha.argb()[i]);
        picture.argb()[i] =
            opacity << 24 | stretch(rgb >> 16) << 16 | stretch(rgb >> 8) << 8 | stretch(rgb);
      }
    }
    return picture;
  }

  private static int stretch(int lowByte) {
    return Math.clamp(Math.round(((lowByte & 0xff) - 255 * FLOOR) / (1 - FLOOR)), 0, 255);
  }

  /** Adds a statement at the end of an entry function, in each renderer's version of it. */
  private String append(String shader, String function, String statement) {
    String head = "\nvoid " + function + "() {";
    assertThat(shader).contains(head);
    String functions = FUNCTIONS.replace("ENCODED", "" + encoded).replace("FLOOR", "" + FLOOR);
    return Pattern.compile(Pattern.quote(head) + ".*?(?=\n})", Pattern.DOTALL)
        .matcher(shader)
        .replaceAll(
            body -> Matcher.quoteReplacement("\n" + functions + body.group() + "\n\t" + statement));
  }
}

package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.ComponentAccess;
import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.GlslType.Numeric;
import dev.cloudloom.importer.flow.GlslType.Scalar;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermBuilder;
import java.util.List;

/** GLSL's texture functions. Imported textures have one level, and their first row on top. */
record TextureFunctions(TranslationContext translation) {
  static final List<String> FUNCTIONS =
      List.of(
          "texture",
          "texture2D",
          "texture3D",
          "textureCube",
          "textureLod",
          "texture2DLod",
          "texture2DLodEXT",
          "textureGrad",
          "texture2DGradEXT",
          "texelFetch",
          "textureSize");

  private static final GlslType COLOR = Scalar.FLOAT.times(4);

  /**
   * A bias this low reaches the full-size image from any level. Old shaders use one to avoid
   * mipmaps.
   */
  private static final int BIAS_TO_THE_TOP = -16;

  Term call(String name, List<GlslValue> arguments) {
    TermBuilder terms = translation.terms;
    var types = new TypeResolver(translation);
    if (!(arguments.getFirst().type() instanceof GlslType.Sampler(int dimensions))) {
      throw terms.error(
          "`" + name + "` starts with a sampler, not a " + arguments.getFirst().type());
    }
    Term image = arguments.getFirst().term();
    Term size = terms.call("texture_size", Scalar.INT.times(dimensions), image);
    boolean measures = name.equals("textureSize");
    if (!image.isUnsupported() && arguments.size() > (measures ? 1 : 2)) {
      double most = name.matches("texture(.D|Cube)?") ? BIAS_TO_THE_TOP : 0;
      if (name.contains("Grad") || types.vector(arguments.getLast()).range().high() > most) {
        return translation.unsupported(
            measures ? size.type() : COLOR,
            name,
            "reads a mipmap, which an import cannot; use level 0");
      }
    }
    if (measures) {
      return size;
    } else if (types.vector(arguments.get(1)).numeric().width() != dimensions) {
      return translation.unsupported(
          COLOR,
          name,
          "reads a cube map or a volume from a channel that is imported as a 2D texture");
    }
    boolean fetches = name.equals("texelFetch");
    Term at =
        types
            .convert(arguments.get(1), (fetches ? Scalar.INT : Scalar.FLOAT).times(dimensions))
            .term();
    if (!translation.host.isGodot() && dimensions == 2) {
      // Shadertoy and three.js turn an image over as they load it.
      ComponentAccess parts = translation.parts;
      Term top =
          fetches
              ? terms.infix("-", parts.swizzle(size, List.of(1)), terms.integer(1))
              : terms.literal(Numeric.FLOAT, 1);
      at = parts.withSwizzle(at, List.of(1), terms.infix("-", top, parts.swizzle(at, List.of(1))));
    }
    Term stored = terms.call(fetches ? "texel" : "sample", COLOR, image, at);
    return translation.encoded.contains(image)
        ? recoded(translation, "srgb_to_linear", GlslValue.of(stored))
        : stored;
  }

  /** A colour with a node applied to all but its alpha. */
  static Term recoded(TranslationContext translation, String node, GlslValue value) {
    List<Integer> rgb = List.of(0, 1, 2);
    Term color = new TypeResolver(translation).convert(value, COLOR).term();
    Term light = translation.parts.swizzle(color, rgb);
    return translation.parts.withSwizzle(
        color, rgb, translation.terms.call(node, light.type(), light));
  }
}

package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Parts;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Numeric;
import dev.cloudloom.importer.flow.Type.Scalar;
import java.util.List;

/** GLSL's texture functions. Imported textures have one level, and their first row on top. */
record Textures(Translation translation) {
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

  private static final Type COLOR = Scalar.FLOAT.times(4);

  /** A bias this low reaches the full-size image from any level. Old shaders use it to. */
  private static final int BIAS_TO_THE_TOP = -16;

  Term call(String name, List<Value> arguments) {
    Terms terms = translation.terms;
    var types = new Types(translation);
    if (!(arguments.getFirst().type() instanceof Type.Sampler(int dimensions))) {
      throw terms.error(
          "`" + name + "` starts with a sampler, not a " + arguments.getFirst().type());
    }
    Term image = arguments.getFirst().term();
    Term size = terms.call("texture_size", Scalar.INT.times(dimensions), image);
    boolean measures = name.equals("textureSize");
    if (!image.isForeign() && arguments.size() > (measures ? 1 : 2)) {
      double most = name.matches("texture(.D|Cube)?") ? BIAS_TO_THE_TOP : 0;
      if (name.contains("Grad") || types.vector(arguments.getLast()).range().high() > most) {
        return translation.foreign(
            measures ? size.type() : COLOR,
            name,
            "reads a mipmap, which an import cannot; use level 0");
      }
    }
    if (measures) {
      return size;
    } else if (types.vector(arguments.get(1)).numeric().width() != dimensions) {
      return translation.foreign(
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
      Parts parts = translation.parts;
      Term top =
          fetches
              ? terms.infix("-", parts.swizzle(size, List.of(1)), terms.integer(1))
              : terms.literal(Numeric.FLOAT, 1);
      at = parts.withSwizzle(at, List.of(1), terms.infix("-", top, parts.swizzle(at, List.of(1))));
    }
    Term stored = terms.call(fetches ? "texel" : "sample", COLOR, image, at);
    return translation.encoded.contains(image)
        ? recoded(translation, "srgb_to_linear", Value.of(stored))
        : stored;
  }

  /** A colour with a node applied to all but its alpha. */
  static Term recoded(Translation translation, String node, Value value) {
    List<Integer> rgb = List.of(0, 1, 2);
    Term color = new Types(translation).convert(value, COLOR).term();
    Term light = translation.parts.swizzle(color, rgb);
    return translation.parts.withSwizzle(
        color, rgb, translation.terms.call(node, light.type(), light));
  }
}

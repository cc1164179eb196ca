package dev.cloudloom.glsl.lwjgl;

import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.field;
import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.method;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.javagen.ParameterFields;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The members of an LWJGL class that upload and bind textures. */
final class LwjglTextures {
  /** Channels that are those of opaque black throughout need no memory. */
  private static final String BYTE_FORMAT =
      """
      int used = 0;
      for (int pixel : image.argb()) {
        used |= pixel ^ 0xff000000;
      }
      int format = (used & 0xff00ffff) == 0 ? GL_R8 : (used & 0xff0000ff) == 0 ? GL_RG8 : GL_RGBA8;
      """;

  private static final String FLOAT_FORMAT =
      """
      float[] rgba = image.rgba();
      boolean onlyRed = true;
      for (int i = 0; i < rgba.length; i += 4) {
        onlyRed &= rgba[i + 1] == 0 && rgba[i + 2] == 0 && rgba[i + 3] == 1;
      }
      int format = half ? (onlyRed ? GL_R16F : GL_RGBA16F) : (onlyRed ? GL_R32F : GL_RGBA32F);
      """;

  private static final String UPLOAD =
      """
      if (target == GL_TEXTURE_3D) {
        glTexImage3D(target, 0, format, image.width(), image.height(), image.depth(), 0,
            $2L, image.$1N());
      } else {
        glTexImage2D(target, 0, format, image.width(), image.height(), 0,
            $2L, image.$1N());
      }
      """;

  /** Not glGenerateMipmap: Mesa's rounds down, level after level. */
  private static final String MIPMAPS =
      """
      if (filter == GL_LINEAR_MIPMAP_LINEAR || filter == GL_NEAREST_MIPMAP_LINEAR) {
        var all = $3L.of(image).$1N();
        int n = image.width() * image.height();
        int size = all.length / (2 * n);
        for (int level = 1; Math.max(image.width(), image.height()) >> level > 0; level++) {
          int width = Math.max(image.width() >> level, 1);
          int height = Math.max(image.height() >> level, 1);
          int start = 2 * (n - (n >> level));
          var pixels = $4T.copyOfRange(all, size * start, size * (start + width * height));
          glTexImage2D(target, level, format, width, height, 0, $2L, pixels);
        }
      }
      """;

  private LwjglTextures() {}

  /**
   * Adds those that it needs.
   *
   * @param textures those that it owns
   * @param borrows whether it also binds one of the game's
   */
  static void addTo(
      TypeSpec.Builder type, List<Parameter> textures, boolean borrows, ParameterFields fields) {
    if (!textures.isEmpty() || borrows) {
      type.addMethod(bindTexture());
    }
    if (!textures.isEmpty()) {
      type.addField(field(TypeName.get(int[].class), "textures", "new int[$L]", textures.size()))
          .addField(
              field(TypeName.get(Object[].class), "uploaded", "new Object[$L]", textures.size()))
          .addMethod(prepareTexture());
      textures.stream()
          .collect(
              Collectors.groupingBy(fields::textureType, LinkedHashMap::new, Collectors.toList()))
          .forEach((record, images) -> type.addMethod(useTexture(record, images)));
    }
  }

  static ImageFormat format(Parameter image) {
    return ((Type.Image) image.type()).format();
  }

  private static MethodSpec.Builder onUnit(String name) {
    return method(name)
        .addParameter(String.class, "uniform")
        .addParameter(int.class, "unit")
        .addParameter(int.class, "target");
  }

  private static MethodSpec bindTexture() {
    return onUnit("bindTexture")
        .addParameter(int.class, "texture")
        .addCode(
            """
            glActiveTexture(GL_TEXTURE0 + unit);
            int old = glGetInteger(target == GL_TEXTURE_3D ? GL_TEXTURE_BINDING_3D : GL_TEXTURE_BINDING_2D);
            int oldSampler = glGetInteger(GL_SAMPLER_BINDING);
            undo.push(() -> {
              glActiveTexture(GL_TEXTURE0 + unit);
              glBindTexture(target, old);
              glBindSampler(unit, oldSampler);
            });
            glBindTexture(target, texture);
            glBindSampler(unit, 0);
            glUniform1i(location(uniform), unit);
            """)
        .build();
  }

  /** For some images, all of which one record holds. */
  private static MethodSpec useTexture(ClassName record, List<Parameter> images) {
    boolean floats = format(images.getFirst()) != ImageFormat.BYTE;
    String pixels = floats ? "rgba" : "argb";
    String layout = floats ? "GL_RGBA, GL_FLOAT" : "GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV";
    MethodSpec.Builder method =
        onUnit("useTexture")
            .addJavadoc("Binds an image, and uploads it unless it is the one uploaded last.\n")
            .addParameter(record, "image")
            .addParameter(int.class, "filter")
            .addParameter(int.class, "wrap")
            .addCode(
                """
                int side = Math.max(image.width(), Math.max(image.height(), image.depth()));
                if (!prepareTexture(uniform, unit, target, image, side, filter, wrap)) {
                  return;
                }
                """)
            .addCode(floats ? FLOAT_FORMAT : BYTE_FORMAT)
            .addCode(UPLOAD, pixels, layout);
    if (floats) {
      method.addParameter(boolean.class, "half");
    }
    if (images.stream().anyMatch(image -> image.sampling().mipmaps())) {
      method.addCode(MIPMAPS, pixels, layout, floats ? "FloatLevels" : "Levels", Arrays.class);
    }
    return method.build();
  }

  private static MethodSpec prepareTexture() {
    return onUnit("prepareTexture")
        .addJavadoc("Binds a unit's texture. If its image is new, readies it for an upload.\n")
        .returns(boolean.class)
        .addParameter(Object.class, "image")
        .addParameter(int.class, "longestSide")
        .addParameter(int.class, "filter")
        .addParameter(int.class, "wrap")
        .addCode(
            """
            if (textures[unit] == 0) {
              textures[unit] = glGenTextures();
            }
            bindTexture(uniform, unit, target, textures[unit]);
            if (uploaded[unit] == image) {
              return false;
            }
            int most = glGetInteger(target == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE);
            if (longestSide > most) {
              throw new IllegalStateException(uniform + " has a side over this driver's " + most + " pixels");
            }
            uploaded[unit] = image;
            int oldBuffer = glGetInteger(GL_PIXEL_UNPACK_BUFFER_BINDING);
            undo.push(() -> glBindBuffer(GL_PIXEL_UNPACK_BUFFER, oldBuffer));
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
            for (int setting : new int[] {
                GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES,
                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES}) {
              int old = glGetInteger(setting);
              undo.push(() -> glPixelStorei(setting, old));
              glPixelStorei(setting, setting == GL_UNPACK_ALIGNMENT ? 4 : 0);
            }
            glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
            glTexParameteri(target, GL_TEXTURE_MAG_FILTER,
                filter == GL_LINEAR || filter == GL_LINEAR_MIPMAP_LINEAR ? GL_LINEAR : GL_NEAREST);
            glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
            glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
            glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
            return true;
            """)
        .build();
  }
}

package dev.cloudloom.glsl.lwjgl;

import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.field;
import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.method;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;

/** The members of an LWJGL class that upload and bind textures. */
final class LwjglTextures {
  /** Not glGenerateMipmap: Mesa's rounds down, level after level. */
  private static final String MIPMAPS =
      """
      if (filter == GL_LINEAR_MIPMAP_LINEAR || filter == GL_NEAREST_MIPMAP_LINEAR) {
        int[] all = Levels.of(image).argb();
        int n = image.argb().length;
        for (int level = 1; Math.max(image.width(), image.height()) >> level > 0; level++) {
          int width = Math.max(image.width() >> level, 1);
          int height = Math.max(image.height() >> level, 1);
          int[] pixels = new int[width * height];
          System.arraycopy(all, 2 * (n - (n >> level)), pixels, 0, pixels.length);
          glTexImage2D(target, level, format, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
        }
      }
      """;

  private LwjglTextures() {}

  /**
   * Adds those that it needs.
   *
   * @param textures how many it owns
   * @param borrows whether it also binds one of the game's
   * @param mipmaps whether any of its own has them
   */
  static void addTo(
      TypeSpec.Builder type,
      int textures,
      boolean borrows,
      boolean mipmaps,
      ClassName textureType) {
    if (textures > 0 || borrows) {
      type.addMethod(bindTexture());
    }
    if (textures > 0) {
      type.addField(field(TypeName.get(int[].class), "textures", "new int[$L]", textures))
          .addField(
              field(ArrayTypeName.of(textureType), "uploaded", "new $T[$L]", textureType, textures))
          .addMethod(useTexture(textureType, mipmaps));
    }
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

  private static MethodSpec useTexture(ClassName textureType, boolean mipmaps) {
    return onUnit("useTexture")
        .addJavadoc("Binds an image, and uploads it unless it is the one uploaded last.\n")
        .addParameter(textureType, "image")
        .addParameter(int.class, "filter")
        .addParameter(int.class, "wrap")
        .addCode(
            """
            if (textures[unit] == 0) {
              textures[unit] = glGenTextures();
            }
            bindTexture(uniform, unit, target, textures[unit]);
            if (uploaded[unit] == image) {
              return;
            }
            int most = glGetInteger(target == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE);
            if (Math.max(image.width(), Math.max(image.height(), image.depth())) > most) {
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
            // Channels that are those of opaque black throughout need no memory.
            int used = 0;
            for (int pixel : image.argb()) {
              used |= pixel ^ 0xff000000;
            }
            int format = (used & 0xff00ffff) == 0 ? GL_R8 : (used & 0xff0000ff) == 0 ? GL_RG8 : GL_RGBA8;
            if (target == GL_TEXTURE_3D) {
              glTexImage3D(target, 0, format, image.width(), image.height(), image.depth(), 0,
                  GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.argb());
            } else {
              glTexImage2D(target, 0, format, image.width(), image.height(), 0,
                  GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.argb());
            }
            glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
            glTexParameteri(target, GL_TEXTURE_MAG_FILTER,
                filter == GL_LINEAR || filter == GL_LINEAR_MIPMAP_LINEAR ? GL_LINEAR : GL_NEAREST);
            glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
            glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
            glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
            """)
        .addCode(mipmaps ? MIPMAPS : "")
        .build();
  }
}

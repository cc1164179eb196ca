package dev.cloudloom.javagen;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;

/**
 * The record in which a generated class keeps a texture's mipmaps, laid out as the IR fetches them.
 */
final class Levels {
  private Levels() {}

  static TypeSpec declaration(ClassName type, ClassName texture) {
    return TypeSpec.recordBuilder(type)
        .addJavadoc("An image of n pixels, with its level k at {@code 2 * (n - (n >> k))}.\n")
        .addModifiers(PRIVATE)
        .recordConstructor(
            MethodSpec.constructorBuilder()
                .addParameter(int.class, "width")
                .addParameter(int.class, "height")
                .addParameter(int[].class, "argb")
                .build())
        .addMethod(
            MethodSpec.methodBuilder("of")
                .addModifiers(STATIC)
                .returns(type)
                .addParameter(texture, "image")
                .addCode(
                    """
                    int width = image.width();
                    int height = image.height();
                    int n = width * height;
                    int[] all = $T.copyOf(image.argb(), 2 * n);
                    for (int level = 1; width * height > 1; level++) {
                      int from = 2 * (n - (n >> (level - 1)));
                      int to = 2 * (n - (n >> level));
                      int right = width > 1 ? 1 : 0;
                      int down = height > 1 ? width : 0;
                      width = Math.max(width / 2, 1);
                      height = Math.max(height / 2, 1);
                      for (int i = 0; i < width * height; i++) {
                        int at = from + 2 * (i / width * down + i % width);
                        for (int shift = 0; shift < 32; shift += 8) {
                          int top = (all[at] >>> shift & 255) + (all[at + right] >>> shift & 255);
                          int bottom = (all[at + down] >>> shift & 255) + (all[at + down + right] >>> shift & 255);
                          all[to + i] |= (top + bottom + 2) / 4 << shift;
                        }
                      }
                    }
                    return new $T(image.width(), image.height(), all);
                    """,
                    Arrays.class, type)
                .build())
        .build();
  }
}

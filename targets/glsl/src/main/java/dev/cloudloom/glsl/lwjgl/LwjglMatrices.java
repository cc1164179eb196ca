package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.program.Kind;

/** The little geometry that an LWJGL class needs, so that it depends on no library for it. */
final class LwjglMatrices {
  private LwjglMatrices() {}

  static void addTo(TypeSpec.Builder type, Kind kind) {
    if (kind != Kind.CANVAS) {
      type.addMethod(eyeOf()).addMethod(lookAt()).addMethod(unit());
    }
    if (kind != Kind.SKY) {
      type.addMethod(placed());
    }
  }

  private static MethodSpec.Builder helper(String name, String... floats) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name).addModifiers(PRIVATE, STATIC).returns(float[].class);
    for (String parameter : floats) {
      method.addParameter(parameter.equals("eye") ? float[].class : float.class, parameter);
    }
    return method;
  }

  private static MethodSpec placed() {
    return helper("placed", "width", "height", "depth", "x", "y", "z")
        .addStatement(
            "return new float[] {width, 0, 0, 0, 0, height, 0, 0, 0, 0, depth, 0, x, y, z, 1}")
        .build();
  }

  private static MethodSpec unit() {
    return helper("unit", "x", "y", "z")
        .addStatement("float length = (float) Math.max(Math.hypot(Math.hypot(x, y), z), 1e-30)")
        .addStatement("return new float[] {x / length, y / length, z / length}")
        .build();
  }

  private static MethodSpec lookAt() {
    return helper("lookAt", "eye", "x", "y", "z")
        .addJavadoc("A view with y up. Looking straight up or down, x is to the right.\n")
        .addCode(
            """
            float[] back = unit(eye[0] - x, eye[1] - y, eye[2] - z);
            float[] right = Math.hypot(back[0], back[2]) > 1e-6 ? unit(back[2], 0, -back[0]) : unit(1, 0, 0);
            float[] up = {back[1] * right[2], back[2] * right[0] - back[0] * right[2], -back[1] * right[0]};
            float[][] axes = {right, up, back};
            float[] view = new float[16];
            for (int row = 0; row < 3; row++) {
              for (int column = 0; column < 3; column++) {
                view[4 * column + row] = axes[row][column];
                view[12 + row] -= axes[row][column] * eye[column];
              }
            }
            view[15] = 1;
            return view;
            """)
        .build();
  }

  private static MethodSpec eyeOf() {
    return helper("eyeOf")
        .addParameter(float[].class, "view")
        .addCode(
            """
            float[] eye = new float[3];
            for (int i = 0; i < 3; i++) {
              eye[i] = -(view[4 * i] * view[12] + view[4 * i + 1] * view[13] + view[4 * i + 2] * view[14]);
            }
            return eye;
            """)
        .build();
  }
}

package dev.cloudloom.glsl.lwjgl;

import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockCode;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.javagen.ClockMethods;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.print.QueryMembers;
import java.util.Arrays;

/** The members of an LWJGL class that turn the game's time into how far things have moved. */
final class LwjglClock {
  private LwjglClock() {}

  static void addTo(
      TypeSpec.Builder type,
      ClassName owner,
      Clock clock,
      GlslShader shader,
      ParameterFields fields,
      QueryMembers queries,
      boolean live) {
    MethodSpec.Builder seek =
        MethodSpec.methodBuilder("seek")
            .addJavadoc(
                """
                Has the next draw show its time as if the parameters had never changed. Otherwise each
                draw moves on from the last, so that a new speed changes only what is to come.

                @return this
                """)
            .addModifiers(PUBLIC)
            .returns(owner);
    if (live) {
      seek.addStatement("player.cut()");
    }
    seek.addCode(queries.seek());
    MethodSpec.Builder advance =
        MethodSpec.methodBuilder("advance")
            .addJavadoc(
                """
                Moves everything on to a time without drawing, as a game does that only asks queries.

                @param time in seconds, by the game's clock
                @return this
                """)
            .addModifiers(PUBLIC)
            .returns(owner)
            .addParameter(double.class, "time")
            .addCode(queries.advance());
    MethodSpec.Builder upload = LwjglUniforms.uploader("uploadTime").addStatement("advance(time)");
    int count = clock.motions().size();
    if (count > 0) {
      type.addField(array(double.class, "moved", count))
          .addField(array(double.class, "ticks", count))
          .addField(array(float.class, "parts", 4 * clock.uniforms().size()));
      seek.addStatement("$T.fill(moved, 0)", Arrays.class)
          .addStatement("$T.fill(ticks, 0)", Arrays.class);
      ClockCode.Reader reader =
          (parameter, component) -> "this." + fields.fields(parameter).get(component);
      advance.addCode(ClockMethods.advance(type, clock.motions(), reader));
    }
    for (int i = 0; i < clock.uniforms().size(); i++) {
      upload.addStatement(
          "program.setFloats($S, parts[$L], parts[$L], parts[$L], parts[$L])",
          requireNonNull(shader.parameters().get(clock.uniforms().get(i))),
          4 * i,
          4 * i + 1,
          4 * i + 2,
          4 * i + 3);
    }
    type.addMethod(seek.addStatement("return this").build())
        .addMethod(advance.addStatement("return this").build())
        .addMethod(upload.build());
    if (count > 0) {
      type.addMethod(ClockMethods.move());
    }
  }

  private static FieldSpec array(Class<?> element, String name, int length) {
    return FieldSpec.builder(element.arrayType(), name, PRIVATE, FINAL)
        .initializer("new $T[$L]", element, length)
        .build();
  }
}

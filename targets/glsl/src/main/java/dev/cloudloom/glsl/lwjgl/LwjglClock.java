package dev.cloudloom.glsl.lwjgl;

import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.field;
import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.method;
import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockCode;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.javagen.ParameterFields;
import java.util.Arrays;

/** The members of an LWJGL class that turn the game's time into how far things have moved. */
final class LwjglClock {
  private static final ClockCode.Language JAVA = ClockCode.Language.JAVA;

  private LwjglClock() {}

  static void addTo(
      TypeSpec.Builder type,
      ClassName owner,
      Clock clock,
      GlslShader shader,
      ParameterFields fields) {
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
    MethodSpec.Builder upload = method("uploadTime").addParameter(double.class, "time");
    int count = clock.motions().size();
    if (count > 0) {
      type.addField(field(TypeName.get(double[].class), "moved", "new double[$L]", count))
          .addField(field(TypeName.get(double[].class), "ticks", "new double[$L]", count))
          .addField(
              field(
                  TypeName.get(float[].class),
                  "parts",
                  "new float[$L]",
                  4 * clock.uniforms().size()));
      seek.addStatement("$T.fill(moved, 0)", Arrays.class)
          .addStatement("$T.fill(ticks, 0)", Arrays.class);
      ClockCode.Reader reader =
          (parameter, component) -> "this." + fields.fields(parameter).get(component);
      ClockCode.advance(clock, JAVA, reader).forEach(line -> upload.addCode("$L\n", line));
    }
    for (int i = 0; i < clock.uniforms().size(); i++) {
      upload.addStatement(
          "glUniform4f(location($S), parts[$L], parts[$L], parts[$L], parts[$L])",
          requireNonNull(shader.parameters().get(clock.uniforms().get(i))),
          4 * i,
          4 * i + 1,
          4 * i + 2,
          4 * i + 3);
    }
    upload
        .addComment("For edited shaders.")
        .addStatement("glUniform1f(location($S), (float) time)", "u_time");
    type.addMethod(seek.addStatement("return this").build()).addMethod(upload.build());
    if (count > 0) {
      type.addMethod(
          method("move")
              .addParameter(int.class, "index")
              .addParameter(double.class, "rate")
              .addParameter(double.class, "tick")
              .addCode("$L\n", String.join("\n", ClockCode.move(JAVA)))
              .build());
    }
  }
}

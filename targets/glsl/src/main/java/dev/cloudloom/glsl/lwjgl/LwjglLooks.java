package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.ParameterFields;

/** The members of an LWJGL class that remember its parameters, and blend between two such looks. */
final class LwjglLooks {
  private LwjglLooks() {}

  static void addTo(
      TypeSpec.Builder type,
      ClassName owner,
      Program program,
      Clock clock,
      ParameterFields fields) {
    ClassName name = owner.nestedClass("Look");
    TypeSpec.Builder look =
        TypeSpec.classBuilder(name)
            .addJavadoc("A value for each of the graph's parameters.\n")
            .addModifiers(PUBLIC, STATIC, FINAL);
    MethodSpec.Builder copy =
        MethodSpec.constructorBuilder().addModifiers(PRIVATE).addParameter(owner, "shader");
    MethodSpec.Builder blend = blend(owner, name);
    for (Parameter parameter : program.parameters()) {
      boolean image = ExportText.isImage(parameter);
      for (String field : fields.fields(parameter)) {
        look.addField(
            image ? fields.textureType(parameter) : JavaText.type(parameter.type().scalar()),
            field,
            PRIVATE,
            FINAL);
        copy.addStatement("this.$1N = shader.$1N", field);
        blend.addStatement(mixing(parameter, clock), field);
      }
    }
    type.addType(look.addMethod(copy.build()).build())
        .addMethod(
            MethodSpec.methodBuilder("look")
                .addJavadoc("Remembers the graph's parameters.\n\n@return their present values\n")
                .addModifiers(PUBLIC)
                .returns(name)
                .addStatement("return new $T(this)", name)
                .build())
        .addMethod(blend.addStatement("return this").build())
        .addMethod(
            MethodSpec.methodBuilder("mix")
                .addModifiers(PRIVATE, STATIC)
                .returns(double.class)
                .addParameter(double.class, "from")
                .addParameter(double.class, "to")
                .addParameter(double.class, "amount")
                .addStatement("return from * (1 - amount) + to * amount")
                .build());
  }

  private static MethodSpec.Builder blend(ClassName owner, ClassName look) {
    return MethodSpec.methodBuilder("blend")
        .addJavadoc(
            """
            Sets the graph's parameters to between two looks. Whole numbers are rounded. Switches, images,
            seeds and whatever else would jump at each step change half way.

            @param from the look at 0
            @param to the look at 1
            @param amount from 0 to 1
            @return this
            """)
        .addModifiers(PUBLIC)
        .returns(owner)
        .addParameter(look, "from")
        .addParameter(look, "to")
        .addParameter(double.class, "amount")
        .beginControlFlow("if (!(amount >= 0 && amount <= 1))")
        .addStatement(
            "throw new IllegalArgumentException($S + amount)", "amount must be in 0..1, not ")
        .endControlFlow();
  }

  private static String mixing(Parameter parameter, Clock clock) {
    if (!clock.canBlend(parameter)) {
      return "this.$1N = amount < 0.5 ? from.$1N : to.$1N";
    }
    return parameter.type().scalar() == Scalar.FLOAT
        ? "this.$1N = (float) mix(from.$1N, to.$1N, amount)"
        : "this.$1N = (int) Math.round(mix(from.$1N, to.$1N, amount))";
  }
}

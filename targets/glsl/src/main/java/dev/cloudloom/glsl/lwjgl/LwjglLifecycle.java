package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.lwjgl.WorldDrawer;

/** The members of an LWJGL class that make and close its drawer, which does all the OpenGL. */
final class LwjglLifecycle {
  /** What follows a fragment stage's text to have it write linear light. */
  static final CodeBlock DEFINE_LINEAR =
      CodeBlock.of(".replaceFirst($S, $S)", "\\R", "$0#define LINEAR_OUTPUT$0");

  private LwjglLifecycle() {}

  static void addTo(TypeSpec.Builder type, ClassName owner, Program program) {
    type.addField(drawerType(program), "drawer", PRIVATE, FINAL)
        .addMethod(plainConstructor().addStatement("this(VERTEX_SHADER, FRAGMENT_SHADER)").build())
        .addMethod(
            editedConstructor("")
                .addStatement(
                    "drawer = new $T(vertexShader, fragmentShader,$W$L,$Wthis::uploadUniforms)",
                    drawerType(program),
                    setup(program))
                .build())
        .addMethod(
            withLinearOutput(owner)
                .addStatement(
                    "var shader = new $T(VERTEX_SHADER,$WFRAGMENT_SHADER$L)", owner, DEFINE_LINEAR)
                .addStatement("shader.drawer.expectLinearOutput()")
                .addStatement("return shader")
                .build())
        .addMethod(close("drawer"));
  }

  static ClassName drawerType(Program program) {
    return ClassName.get("", program.kind() == Kind.CANVAS ? "CanvasDrawer" : "WorldDrawer");
  }

  static MethodSpec.Builder plainConstructor() {
    return MethodSpec.constructorBuilder()
        .addJavadoc("Compiles the graph's shaders.\n")
        .addModifiers(PUBLIC);
  }

  /** The note ends the first paragraph of its Javadoc. */
  static MethodSpec.Builder editedConstructor(String note) {
    return MethodSpec.constructorBuilder()
        .addJavadoc(
            """
            Compiles edited copies of the shaders.$L

            @param vertexShader like {@link #VERTEX_SHADER}
            @param fragmentShader like {@link #FRAGMENT_SHADER}
            @throws IllegalStateException with the driver's log, if it refuses them
            """,
            note)
        .addModifiers(PUBLIC)
        .addParameter(String.class, "vertexShader")
        .addParameter(String.class, "fragmentShader");
  }

  static MethodSpec close(String field) {
    return MethodSpec.methodBuilder("close")
        .addJavadoc("Deletes the OpenGL objects that this made. Closing again does nothing.\n")
        .addAnnotation(Override.class)
        .addModifiers(PUBLIC)
        .addStatement("$L.close()", field)
        .build();
  }

  static CodeBlock setup(Program program) {
    CodeBlock blending = CodeBlock.of("GraphDrawer.Blending.$L", LwjglRuntime.blending(program));
    if (program.kind() == Kind.CANVAS) {
      return blending;
    }
    WorldDrawer.Setup setup = LwjglRuntime.setup(program);
    return CodeBlock.of(
        "new WorldDrawer.Setup(WorldDrawer.OwnMesh.$L, $L,$WWorldDrawer.Culling.$L, $L, $L)",
        setup.mesh(),
        blending,
        setup.culling(),
        setup.depthTest(),
        setup.depthWrite());
  }

  static MethodSpec.Builder withLinearOutput(ClassName owner) {
    return MethodSpec.methodBuilder("withLinearOutput")
        .addJavadoc(
            """
            Compiles shaders that write linear light, for a float or an sRGB framebuffer.

            @return a shader to close
            """)
        .addModifiers(PUBLIC, STATIC)
        .returns(owner);
  }
}

package dev.cloudloom.glsl;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The members of an LWJGL class that own its OpenGL objects and put the context's state back. */
final class LwjglPlumbing {
  private final Program program;
  private final ClassName owner;

  LwjglPlumbing(Program program, ClassName owner) {
    this.program = program;
    this.owner = owner;
  }

  void addTo(TypeSpec.Builder type, boolean textures) {
    type.addField(int.class, "program", PRIVATE)
        .addField(int.class, "vertexArray", PRIVATE, FINAL)
        .addField(int.class, "vertexBuffer", PRIVATE, FINAL)
        .addField(field(TypeName.get(int[].class), "viewport", "new int[4]"))
        .addField(
            field(
                ParameterizedTypeName.get(Map.class, String.class, Integer.class),
                "locations",
                "new $T<>()",
                HashMap.class))
        .addField(
            field(
                ParameterizedTypeName.get(Deque.class, Runnable.class),
                "undo",
                "new $T<>()",
                ArrayDeque.class))
        .addField(
            FieldSpec.builder(boolean.class, "applyRenderState", PRIVATE)
                .initializer("true")
                .build());
    type.addMethod(
        MethodSpec.constructorBuilder()
            .addJavadoc("Compiles the graph's shaders.\n")
            .addModifiers(PUBLIC)
            .addStatement("this(VERTEX_SHADER, FRAGMENT_SHADER)")
            .build());
    type.addMethod(constructor()).addMethod(stateSwitch()).addMethod(close(textures));
    type.addMethod(whileBound()).addMethod(renderState()).addMethod(toggle());
    type.addMethod(inViewport()).addMethod(compile());
    addShortMethods(type);
  }

  static FieldSpec field(TypeName type, String name, String start, Object... arguments) {
    return FieldSpec.builder(type, name, PRIVATE, FINAL).initializer(start, arguments).build();
  }

  static MethodSpec.Builder method(String name) {
    return MethodSpec.methodBuilder(name).addModifiers(PRIVATE);
  }

  private static MethodSpec constructor() {
    return MethodSpec.constructorBuilder()
        .addJavadoc(
            """
            Compiles edited copies of the shaders.

            @throws IllegalStateException with the driver's log, if it refuses them
            """)
        .addModifiers(PUBLIC)
        .addParameter(String.class, "vertexShader")
        .addParameter(String.class, "fragmentShader")
        .addCode(
            """
            program = glCreateProgram();
            String log = attach(program, GL_VERTEX_SHADER, vertexShader)
                + attach(program, GL_FRAGMENT_SHADER, fragmentShader);
            glLinkProgram(program);
            if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
              log += glGetProgramInfoLog(program);
              glDeleteProgram(program);
              throw new IllegalStateException(log);
            }
            int oldArray = glGetInteger(GL_VERTEX_ARRAY_BINDING);
            int oldBuffer = glGetInteger(GL_ARRAY_BUFFER_BINDING);
            vertexArray = glGenVertexArrays();
            vertexBuffer = glGenBuffers();
            glBindVertexArray(vertexArray);
            glBindBuffer(GL_ARRAY_BUFFER, vertexBuffer);
            glBufferData(GL_ARRAY_BUFFER, MESH, GL_STATIC_DRAW);
            glVertexAttribPointer(0, 3, GL_FLOAT, false, 5 * Float.BYTES, 0);
            glVertexAttribPointer(1, 2, GL_FLOAT, false, 5 * Float.BYTES, 3 * Float.BYTES);
            glEnableVertexAttribArray(0);
            glEnableVertexAttribArray(1);
            glBindVertexArray(oldArray);
            glBindBuffer(GL_ARRAY_BUFFER, oldBuffer);
            """)
        .build();
  }

  private static MethodSpec compile() {
    return method("attach")
        .addJavadoc("Compiles a stage into the program, which then owns it, and returns the log.\n")
        .addModifiers(STATIC)
        .returns(String.class)
        .addParameter(int.class, "program")
        .addParameter(int.class, "stage")
        .addParameter(String.class, "source")
        .addCode(
            """
            int shader = glCreateShader(stage);
            glShaderSource(shader, source);
            glCompileShader(shader);
            String log = glGetShaderInfoLog(shader);
            glAttachShader(program, shader);
            glDeleteShader(shader);
            return log;
            """)
        .build();
  }

  private MethodSpec stateSwitch() {
    return MethodSpec.methodBuilder("setApplyRenderState")
        .addJavadoc(
            "Whether drawing uses the graph's blending, culling and depth state, or the context's.\n")
        .addModifiers(PUBLIC)
        .returns(owner)
        .addParameter(boolean.class, "apply")
        .addStatement("applyRenderState = apply")
        .addStatement("return this")
        .build();
  }

  private static MethodSpec close(boolean textures) {
    return MethodSpec.methodBuilder("close")
        .addJavadoc("Deletes the OpenGL objects that this made. Closing again does nothing.\n")
        .addAnnotation(Override.class)
        .addModifiers(PUBLIC)
        .beginControlFlow("if (program != 0)")
        .addStatement("glDeleteProgram(program)")
        .addStatement("glDeleteVertexArrays(vertexArray)")
        .addStatement("glDeleteBuffers(vertexBuffer)")
        .addCode(textures ? "glDeleteTextures(textures);\n" : "")
        .addStatement("program = 0")
        .endControlFlow()
        .build();
  }

  private static MethodSpec whileBound() {
    return method("whileBound")
        .addParameter(float.class, "time")
        .addParameter(boolean.class, "bothSides")
        .addParameter(Runnable.class, "drawing")
        .addCode(
            """
            if (program == 0) {
              throw new IllegalStateException("the shader is closed");
            }
            int oldProgram = glGetInteger(GL_CURRENT_PROGRAM);
            int oldArray = glGetInteger(GL_VERTEX_ARRAY_BINDING);
            int oldUnit = glGetInteger(GL_ACTIVE_TEXTURE);
            try {
              glUseProgram(program);
              glGetIntegerv(GL_VIEWPORT, viewport);
              glUniform4f(location("u_viewport"), viewport[0], viewport[1], viewport[2], viewport[3]);
              glUniform1f(location("u_time"), time);
              uploadParameters();
              if (applyRenderState) {
                useRenderState(bothSides);
              }
              drawing.run();
            } finally {
              while (!undo.isEmpty()) {
                undo.pop().run();
              }
              glActiveTexture(oldUnit);
              glBindVertexArray(oldArray);
              glUseProgram(oldProgram);
            }
            """)
        .build();
  }

  private MethodSpec renderState() {
    RenderState state = program.state();
    CodeBlock.Builder code = CodeBlock.builder();
    code.addStatement("toggle(GL_BLEND, $L)", state.blend() != RenderState.Blend.OPAQUE);
    String factors =
        switch (state.blend()) {
          case MIX -> "GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA";
          case ADD -> "GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE";
          case MULTIPLY -> "GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE";
          case OPAQUE -> "GL_ONE, GL_ZERO, GL_ONE, GL_ZERO";
        };
    code.add(
        """
        toggle(GL_CULL_FACE, $L);
        toggle(GL_DEPTH_TEST, $L);
        int[] old = {
          glGetInteger(GL_BLEND_SRC_RGB), glGetInteger(GL_BLEND_DST_RGB),
          glGetInteger(GL_BLEND_SRC_ALPHA), glGetInteger(GL_BLEND_DST_ALPHA),
          glGetInteger(GL_BLEND_EQUATION_RGB), glGetInteger(GL_BLEND_EQUATION_ALPHA),
          glGetInteger(GL_CULL_FACE_MODE), glGetInteger(GL_DEPTH_FUNC), glGetInteger(GL_DEPTH_WRITEMASK)
        };
        undo.push(() -> {
          glBlendFuncSeparate(old[0], old[1], old[2], old[3]);
          glBlendEquationSeparate(old[4], old[5]);
          glCullFace(old[6]);
          glDepthFunc(old[7]);
          glDepthMask(old[8] != GL_FALSE);
        });
        glBlendFuncSeparate($L);
        glBlendEquation(GL_FUNC_ADD);
        glCullFace($L);
        glDepthFunc(GL_LEQUAL);
        glDepthMask($L);
        """,
        state.cull() == RenderState.Cull.NONE ? "false" : "!bothSides",
        state.depthTest() && program.kind() != Kind.CANVAS,
        factors,
        state.cull() == RenderState.Cull.FRONT ? "GL_FRONT" : "GL_BACK",
        state.depthWrite());
    return method("useRenderState")
        .addParameter(boolean.class, "bothSides")
        .addCode(code.build())
        .build();
  }

  private static MethodSpec toggle() {
    return method("toggle")
        .addParameter(int.class, "capability")
        .addParameter(boolean.class, "on")
        .addCode(
            """
            if (on && !glIsEnabled(capability)) {
              glEnable(capability);
              undo.push(() -> glDisable(capability));
            } else if (!on && glIsEnabled(capability)) {
              glDisable(capability);
              undo.push(() -> glEnable(capability));
            }
            """)
        .build();
  }

  private static MethodSpec inViewport() {
    return method("inViewport")
        .addModifiers(STATIC)
        .addParameter(int.class, "width")
        .addParameter(int.class, "height")
        .addParameter(Runnable.class, "drawing")
        .addCode(
            """
            int[] old = new int[4];
            glGetIntegerv(GL_VIEWPORT, old);
            glViewport(0, 0, width, height);
            try {
              drawing.run();
            } finally {
              glViewport(old[0], old[1], old[2], old[3]);
            }
            """)
        .build();
  }

  private static void addShortMethods(TypeSpec.Builder type) {
    type.addMethod(
            method("drawOwnMesh")
                .addStatement("glBindVertexArray(vertexArray)")
                .addStatement("glDrawArrays(GL_TRIANGLES, 0, MESH.length / 5)")
                .build())
        .addMethod(
            method("location")
                .returns(int.class)
                .addParameter(String.class, "uniform")
                .addStatement(
                    "return locations.computeIfAbsent(uniform, name -> glGetUniformLocation(program, name))")
                .build())
        .addMethod(
            method("uploadMatrix")
                .addParameter(String.class, "uniform")
                .addParameter(float[].class, "matrix")
                .addStatement("glUniformMatrix4fv(location(uniform), false, matrix)")
                .build());
  }
}

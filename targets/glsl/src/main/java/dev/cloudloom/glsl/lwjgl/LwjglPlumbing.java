package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.program.Program;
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

  /**
   * Adds them.
   *
   * @param textures whether the class owns any
   * @param depth whether it reads a game's depth texture
   */
  void addTo(TypeSpec.Builder type, boolean textures, boolean depth) {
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
                ArrayDeque.class));
    if (depth) {
      type.addField(int.class, "depthSampler", PRIVATE, FINAL);
    }
    if (program.kind().isLinear()) {
      type.addField(boolean.class, "linearOutput", PRIVATE).addMethod(linear());
    }
    type.addMethod(
        MethodSpec.constructorBuilder()
            .addJavadoc("Compiles the graph's shaders.\n")
            .addModifiers(PUBLIC)
            .addStatement("this(VERTEX_SHADER, FRAGMENT_SHADER)")
            .build());
    type.addMethod(constructor(depth)).addMethod(close(textures, depth)).addMethod(whileBound());
    type.addMethod(inViewport()).addMethod(compile());
    addShortMethods(type);
  }

  static FieldSpec field(TypeName type, String name, String start, Object... arguments) {
    return FieldSpec.builder(type, name, PRIVATE, FINAL).initializer(start, arguments).build();
  }

  static MethodSpec.Builder method(String name) {
    return MethodSpec.methodBuilder(name).addModifiers(PRIVATE);
  }

  private MethodSpec linear() {
    return MethodSpec.methodBuilder("withLinearOutput")
        .addJavadoc(
            """
            Compiles shaders that write linear light, for a float or an sRGB framebuffer.

            @return a shader to close
            """)
        .addModifiers(PUBLIC, STATIC)
        .returns(owner)
        .addStatement(
            "var shader = new $T(VERTEX_SHADER,$WFRAGMENT_SHADER.replaceFirst($S, $S))",
            owner,
            "\\R",
            "$0#define LINEAR_OUTPUT$0")
        .addStatement("shader.linearOutput = true")
        .addStatement("return shader")
        .build();
  }

  private static MethodSpec constructor(boolean depth) {
    return MethodSpec.constructorBuilder()
        .addJavadoc(
            """
            Compiles edited copies of the shaders.

            @param vertexShader like {@link #VERTEX_SHADER}
            @param fragmentShader like {@link #FRAGMENT_SHADER}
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
        .addCode(
            depth
                ? """
                // A game's depth texture may be set to compare, or to use mipmaps that it lacks.
                depthSampler = glGenSamplers();
                glSamplerParameteri(depthSampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
                glSamplerParameteri(depthSampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
                """
                : "")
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

  private static MethodSpec close(boolean textures, boolean depth) {
    return MethodSpec.methodBuilder("close")
        .addJavadoc("Deletes the OpenGL objects that this made. Closing again does nothing.\n")
        .addAnnotation(Override.class)
        .addModifiers(PUBLIC)
        .beginControlFlow("if (program != 0)")
        .addStatement("glDeleteProgram(program)")
        .addStatement("glDeleteVertexArrays(vertexArray)")
        .addStatement("glDeleteBuffers(vertexBuffer)")
        .addCode(textures ? "glDeleteTextures(textures);\n" : "")
        .addCode(depth ? "glDeleteSamplers(depthSampler);\n" : "")
        .addStatement("program = 0")
        .endControlFlow()
        .build();
  }

  private MethodSpec whileBound() {
    return method("whileBound")
        .addParameter(double.class, "time")
        .addParameter(boolean.class, "bothSides")
        .addParameter(Runnable.class, "drawing")
        .addCode(
            """
            if (program == 0) {
              throw new IllegalStateException("the shader is closed");
            }
            if (!Double.isFinite(time)) {
              throw new IllegalArgumentException("the time is " + time);
            }
            int oldProgram = glGetInteger(GL_CURRENT_PROGRAM);
            int oldArray = glGetInteger(GL_VERTEX_ARRAY_BINDING);
            int oldUnit = glGetInteger(GL_ACTIVE_TEXTURE);
            try {
              glUseProgram(program);
              glGetIntegerv(GL_VIEWPORT, viewport);
              glUniform4f(location("u_viewport"), viewport[0], viewport[1], viewport[2], viewport[3]);
              glUniform1i(location("u_unblended"), applyRenderState ? 0 : 1);
              uploadTime(time);
              uploadParameters();
              // Colours that the shader has encoded must not be encoded again.
              toggle(GL_FRAMEBUFFER_SRGB, $L);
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
            """,
            program.kind().isLinear() ? "linearOutput" : "false")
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
                .beginControlFlow("if (matrix.length != 16)")
                .addStatement(
                    "throw new IllegalArgumentException($S + matrix.length)",
                    "a matrix has 16 floats, not ")
                .endControlFlow()
                .addStatement("glUniformMatrix4fv(location(uniform), false, matrix)")
                .build());
  }
}

package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.opengl.GL33C.GL_ACTIVE_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER_BINDING;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_BLEND_DST_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_BLEND_SRC_RGB;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE_MODE;
import static org.lwjgl.opengl.GL33C.GL_CURRENT_PROGRAM;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT32F;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_FUNC;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_WRITEMASK;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_FRONT;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_BINDING_2D;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.GL_UNPACK_ROW_LENGTH;
import static org.lwjgl.opengl.GL33C.GL_VERTEX_ARRAY_BINDING;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glCullFace;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glIsBuffer;
import static org.lwjgl.opengl.GL33C.glIsProgram;
import static org.lwjgl.opengl.GL33C.glIsShader;
import static org.lwjgl.opengl.GL33C.glIsTexture;
import static org.lwjgl.opengl.GL33C.glIsVertexArray;
import static org.lwjgl.opengl.GL33C.glPixelStorei;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glVertexAttrib2f;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.LwjglTarget;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.gl.GlContext;
import dev.cloudloom.render.gl.Offscreen;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The LWJGL class inside a game: on its mesh, with its depth buffer, amid its OpenGL state. */
class LwjglClassTest {
  private static final String GRAPH =
      """
      cloudloom 1
      graph probe : surface {
        param colors: palette = palette([#000, #000], [#000, #00f])
        state { blend = add  cull = back  depth_write = true }
        blue = texel(colors, ivec2(1, 1)).b
        output color = vec3(abs(scene_distance - 4) < 0.01 ? 1 : 0, uv.x > 0.7 ? 1 : 0, blue)
      }
      """;

  private static final float[] IDENTITY = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  /** With a near plane at 1 and no far one, so that a depth of 0.75 is 4 away. */
  private static final float[] PROJECTION = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0};

  private static final int[] STATE = {
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_ACTIVE_TEXTURE,
    GL_TEXTURE_BINDING_2D,
    GL_UNPACK_ROW_LENGTH,
    GL_BLEND,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_ALPHA,
    GL_CULL_FACE,
    GL_CULL_FACE_MODE,
    GL_DEPTH_TEST,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK
  };

  @Test
  void drawsAGamesMeshAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
    assumeTrue(Tools.missingOpenGl().isEmpty() || Boolean.parseBoolean(System.getenv("CI")));
    Program program =
        Graphs.compiler().compile(new Source("probe.cloud", GRAPH), folder, Overrides.NONE);
    Shot shot = Shot.of("probe", program, 1, 1);
    List<String> options = List.of("-cp", System.getProperty("java.class.path"));
    try (var classes =
            new ExportedClasses(Tools.export(List.of(shot), folder, LwjglTarget::files), options);
        GlContext _ = GlContext.open(1)) {
      Offscreen target = new Offscreen(1);
      target.begin(1, 1);
      int depth = depthTexture();
      int mesh = triangle();
      glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
      glCullFace(GL_FRONT);
      glDepthMask(false);
      List<Integer> before = state();
      long objects = objects();

      AutoCloseable shader = classes.create(shot);
      Runnable draw =
          () -> {
            glBindVertexArray(mesh);
            glDrawArrays(GL_TRIANGLES, 0, 3);
          };
      ExportedClasses.call(shader, "setSceneDepth", depth);
      ExportedClasses.call(shader, "draw", IDENTITY, IDENTITY, PROJECTION, 0f, draw);
      assertThat(state()).isEqualTo(before);
      int[] pixel = new int[1];
      target.read(0, pixel);
      assertThat(Integer.toHexString(pixel[0])).as("added to a clear buffer").isEqualTo("ffffff");

      assertThat(objects()).isGreaterThan(objects);
      shader.close();
      shader.close();
      assertThat(objects()).isEqualTo(objects);
      assertThatThrownBy(() -> ExportedClasses.call(shader, "draw", 1, 1, 0f))
          .hasMessage("the shader is closed");
      assertThat(glGetError()).isZero();
    }
  }

  private static int depthTexture() {
    int texture = glGenTextures();
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(
        GL_TEXTURE_2D,
        0,
        GL_DEPTH_COMPONENT32F,
        1,
        1,
        0,
        GL_DEPTH_COMPONENT,
        GL_FLOAT,
        new float[] {0.75f});
    return texture;
  }

  /** Faces the camera, with a u of 0.8 throughout. */
  private static int triangle() {
    int array = glGenVertexArrays();
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
    glBufferData(GL_ARRAY_BUFFER, new float[] {-1, -1, -2, 1, -1, -2, 0, 1, -2}, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, false, 0, 0);
    glEnableVertexAttribArray(0);
    glVertexAttrib2f(1, 0.8f, 0);
    glBindVertexArray(0);
    return array;
  }

  private static List<Integer> state() {
    return IntStream.of(STATE).map(name -> glGetInteger(name)).boxed().toList();
  }

  /** Drivers number their objects from 1. */
  private static long objects() {
    return IntStream.range(1, 100)
        .mapToObj(
            id ->
                List.of(
                    glIsProgram(id),
                    glIsShader(id),
                    glIsTexture(id),
                    glIsBuffer(id),
                    glIsVertexArray(id)))
        .flatMap(List::stream)
        .filter(exists -> exists)
        .count();
  }
}

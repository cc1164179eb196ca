package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_COMPARE_REF_TO_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT32F;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_COMPARE_MODE;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glVertexAttrib2f;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.lwjgl.LwjglTarget;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.gl.GlContext;
import dev.cloudloom.render.gl.Offscreen;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleToIntFunction;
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

  private static final String DRIFT =
      """
      cloudloom 1
      graph drift : surface {
        param wind: float = 0.2
        param cover: float = 0
        param seed: float = 0
        output color = vec3(fract(wind * time), cover, random(seed: seed) == random(seed: 0) ? 0 : 1)
        preset gale { wind = 1  cover = 1  seed = 5 }
      }
      """;

  private static final float[] IDENTITY = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  /** With a near plane at 1 and no far one, so that a depth of 0.75 is 4 away. */
  private static final float[] PROJECTION = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0};

  @Test
  void drawsAGamesMeshAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
    new LwjglHost().require();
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
      GlState.scramble();
      Map<String, Integer> before = GlState.read();
      long objects = GlState.objects();

      Class<?> type = classes.load(program, "ProbeShader");
      assertThatThrownBy(
              () -> type.getConstructor(String.class, String.class).newInstance("?", "?"))
          .hasRootCauseInstanceOf(IllegalStateException.class);
      assertThat(GlState.objects()).as("after a refused shader").isEqualTo(objects);

      AutoCloseable shader = classes.create(shot);
      Runnable draw =
          () -> {
            glBindVertexArray(mesh);
            glDrawArrays(GL_TRIANGLES, 0, 3);
          };
      ExportedClasses.call(shader, "setSceneDepth", depth);
      ExportedClasses.call(shader, "draw", IDENTITY, IDENTITY, PROJECTION, 0.0, draw);
      assertThat(GlState.read()).isEqualTo(before);
      int[] pixel = new int[1];
      target.read(0, pixel);
      assertThat(Integer.toHexString(pixel[0])).as("added to a clear buffer").isEqualTo("ffffff");

      Runnable failing =
          () -> {
            throw new ArithmeticException();
          };
      assertThatThrownBy(
              () ->
                  ExportedClasses.call(
                      shader, "draw", IDENTITY, IDENTITY, PROJECTION, 0.0, failing))
          .isInstanceOf(ArithmeticException.class);
      ExportedClasses.call(shader, "draw", IDENTITY, PROJECTION, 0.0);
      ExportedClasses.call(shader, "draw", 3, 2, 0.0);
      assertThat(GlState.read()).isEqualTo(before);

      assertThat(GlState.objects()).isGreaterThan(objects);
      shader.close();
      shader.close();
      assertThat(GlState.objects()).isEqualTo(objects);
      assertThat(GlState.read()).isEqualTo(before);
      assertThatThrownBy(() -> ExportedClasses.call(shader, "draw", 1, 1, 0.0))
          .hasMessage("the shader is closed");
      assertThat(glGetError()).isZero();
    }
  }

  @Test
  void theGameOwnsTheClockAndTheFramebuffer(@TempDir Path folder) throws Exception {
    new LwjglHost().require();
    Program program =
        Graphs.compiler().compile(new Source("drift.cloud", DRIFT), folder, Overrides.NONE);
    Shot shot = Shot.of("drift", program, 1, 1);
    List<String> options = List.of("-cp", System.getProperty("java.class.path"));
    try (var classes =
            new ExportedClasses(Tools.export(List.of(shot), folder, LwjglTarget::files), options);
        GlContext _ = GlContext.open(1);
        AutoCloseable shader =
            (AutoCloseable)
                classes.load(program, "DriftShader").getMethod("withLinearOutput").invoke(null)) {
      Offscreen target = new Offscreen(1);
      DoubleToIntFunction pixelAt = time -> pixel(shader, target, time);
      Object calm = ExportedClasses.call(shader, "look");
      assertThat(pixelAt.applyAsInt(1)).as("in linear light").isEqualTo(0x330000);
      ExportedClasses.call(shader, "presetGale");
      Object gale = ExportedClasses.call(shader, "look");
      assertThat(pixelAt.applyAsInt(1)).as("a new wind, while paused").isEqualTo(0x33ffff);
      assertThat(pixelAt.applyAsInt(1.2)).isEqualTo(0x66ffff);
      ExportedClasses.call(shader, "blend", calm, gale, 0.4);
      assertThat(pixelAt.applyAsInt(1.2)).isEqualTo(0x666600);
      assertThatThrownBy(() -> ExportedClasses.call(shader, "blend", calm, gale, 2.0))
          .hasMessageContaining("0..1");

      ExportedClasses.call(shader, "presetGale");
      ExportedClasses.call(shader, "seek");
      double week = 7 * 24 * 3600;
      assertThat(IntStream.of(1, 2, 3).map(frame -> pixelAt.applyAsInt(week + frame / 51.0) >> 16))
          .containsExactly(5, 10, 15);
    }
  }

  private static int pixel(AutoCloseable shader, Offscreen target, double time) {
    target.begin(1, 1);
    try {
      ExportedClasses.call(shader, "draw", IDENTITY, PROJECTION, time);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
    int[] argb = new int[1];
    target.read(0, argb);
    return argb[0] & 0xffffff;
  }

  private static int depthTexture() {
    int texture = glGenTextures();
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(
        GL_TEXTURE_2D,
        0,
        GL_DEPTH_COMPONENT32F,
        2,
        1,
        0,
        GL_DEPTH_COMPONENT,
        GL_FLOAT,
        new float[] {0.75f, 0.75f});
    // As a shadow map would be. It also lacks the mipmaps that its default filter wants.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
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
}

package dev.cloudloom.samples.engines;

import static org.lwjgl.opengl.GL33C.GL_ACTIVE_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_DST_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_DST_COLOR;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_FRONT;
import static org.lwjgl.opengl.GL33C.GL_GREATER;
import static org.lwjgl.opengl.GL33C.GL_MAX;
import static org.lwjgl.opengl.GL33C.GL_MIN;
import static org.lwjgl.opengl.GL33C.GL_PIXEL_UNPACK_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_SRC_COLOR;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_3D;
import static org.lwjgl.opengl.GL33C.GL_VIEWPORT;
import static org.lwjgl.opengl.GL33C.GL_ZERO;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindSampler;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBlendEquationSeparate;
import static org.lwjgl.opengl.GL33C.glBlendFuncSeparate;
import static org.lwjgl.opengl.GL33C.glCullFace;
import static org.lwjgl.opengl.GL33C.glDepthFunc;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glEnablei;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenSamplers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glGetIntegeri;
import static org.lwjgl.opengl.GL33C.glGetIntegerv;
import static org.lwjgl.opengl.GL33C.glIsBuffer;
import static org.lwjgl.opengl.GL33C.glIsProgram;
import static org.lwjgl.opengl.GL33C.glIsSampler;
import static org.lwjgl.opengl.GL33C.glIsShader;
import static org.lwjgl.opengl.GL33C.glIsTexture;
import static org.lwjgl.opengl.GL33C.glIsVertexArray;
import static org.lwjgl.opengl.GL33C.glPixelStorei;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lwjgl.opengl.GL33C;
import org.lwjgl.opengl.GL40C;

/** The state of the current OpenGL context that a drawing class could disturb. */
final class GlState {
  private static final int UNITS = 4;

  private static final String GLOBAL =
      """
      CURRENT_PROGRAM VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING
      DRAW_FRAMEBUFFER_BINDING ACTIVE_TEXTURE UNPACK_ALIGNMENT UNPACK_ROW_LENGTH UNPACK_IMAGE_HEIGHT
      UNPACK_SWAP_BYTES UNPACK_SKIP_PIXELS UNPACK_SKIP_ROWS UNPACK_SKIP_IMAGES CULL_FACE
      CULL_FACE_MODE FRONT_FACE DEPTH_TEST DEPTH_FUNC DEPTH_WRITEMASK FRAMEBUFFER_SRGB SCISSOR_TEST""";
  private static final String PER_UNIT = "TEXTURE_BINDING_2D TEXTURE_BINDING_3D SAMPLER_BINDING";
  private static final String PER_BUFFER =
      """
      BLEND BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB
      BLEND_EQUATION_ALPHA""";

  private GlState() {}

  /**
   * Moves it away from the defaults, so that resetting something does not pass for restoring it.
   */
  static void scramble() {
    for (int unit = 0; unit < UNITS; unit++) {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(GL_TEXTURE_2D, glGenTextures());
      glBindTexture(GL_TEXTURE_3D, glGenTextures());
      glBindSampler(unit, glGenSamplers());
    }
    glBindVertexArray(glGenVertexArrays());
    glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, glGenBuffers());
    for (String name :
        List.of("ALIGNMENT", "ROW_LENGTH", "SWAP_BYTES", "SKIP_PIXELS", "SKIP_ROWS")) {
      glPixelStorei(constant("UNPACK_" + name), 1);
    }
    glEnable(GL_FRAMEBUFFER_SRGB);
    glCullFace(GL_FRONT);
    glDepthFunc(GL_GREATER);
    glDepthMask(false);
    glBlendFuncSeparate(GL_DST_ALPHA, GL_SRC_COLOR, GL_DST_COLOR, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    glEnablei(GL_BLEND, 1);
    GL40C.glBlendFunci(1, GL_ZERO, GL_DST_ALPHA);
  }

  static Map<String, Integer> read() {
    Map<String, Integer> state = new TreeMap<>();
    words(GLOBAL).forEach(name -> state.put(name, glGetInteger(constant(name))));
    int active = glGetInteger(GL_ACTIVE_TEXTURE);
    int[] viewport = new int[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    for (int i = 0; i < UNITS; i++) {
      glActiveTexture(GL_TEXTURE0 + i);
      for (String name : words(PER_UNIT)) {
        state.put(name + i, glGetInteger(constant(name)));
      }
      for (String name : words(PER_BUFFER)) {
        state.put(name + i, glGetIntegeri(constant(name), i));
      }
      state.put("VIEWPORT" + i, viewport[i]);
    }
    glActiveTexture(active);
    return state;
  }

  /** How many there are. Drivers number them from 1. */
  static long objects() {
    return IntStream.range(1, 100)
        .mapToObj(
            id ->
                List.of(
                    glIsProgram(id),
                    glIsShader(id),
                    glIsTexture(id),
                    glIsSampler(id),
                    glIsBuffer(id),
                    glIsVertexArray(id)))
        .flatMap(List::stream)
        .filter(exists -> exists)
        .count();
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+", -1));
  }

  private static int constant(String name) {
    try {
      return GL33C.class.getField("GL_" + name).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}

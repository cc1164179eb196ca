package dev.cloudloom.render.gl;

import static org.lwjgl.system.MemoryUtil.NULL;

import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.FunctionProvider;

/** The context of a window that is never shown, for systems without Mesa's EGL. */
final class HiddenWindow implements GlContext.Native {
  private final long window;

  HiddenWindow() {
    // Merely looking for Wayland prints an error where there is none.
    if (System.getenv("WAYLAND_DISPLAY") == null
        && GLFW.glfwPlatformSupported(GLFW.GLFW_PLATFORM_X11)) {
      GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
    }
    if (!GLFW.glfwInit()) {
      throw new IllegalStateException("GLFW finds no display");
    }
    GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
    GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 3);
    GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, 3);
    GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
    GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_FORWARD_COMPAT, GLFW.GLFW_TRUE);
    window = GLFW.glfwCreateWindow(1, 1, "Cloudloom", NULL, NULL);
    if (window == NULL) {
      throw new IllegalStateException("GLFW cannot open a window with a 3.3 core context");
    }
    makeCurrent();
  }

  @Override
  public FunctionProvider functions() {
    return GLFW::glfwGetProcAddress;
  }

  @Override
  public void makeCurrent() {
    GLFW.glfwMakeContextCurrent(window);
  }

  @Override
  public void close() {
    GLFW.glfwDestroyWindow(window);
  }
}

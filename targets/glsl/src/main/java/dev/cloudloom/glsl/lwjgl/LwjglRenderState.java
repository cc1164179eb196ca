package dev.cloudloom.glsl.lwjgl;

import static dev.cloudloom.glsl.lwjgl.LwjglPlumbing.method;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;

/**
 * The members of an LWJGL class that set a graph's blending, culling and depth state for a draw.
 */
final class LwjglRenderState {
  private LwjglRenderState() {}

  static void addTo(TypeSpec.Builder type, ClassName owner, Program program) {
    type.addField(
        FieldSpec.builder(boolean.class, "applyRenderState", PRIVATE).initializer("true").build());
    type.addMethod(stateSwitch(owner)).addMethod(renderState(program));
    type.addMethod(blending(program.state().blend())).addMethod(setBlending()).addMethod(toggle());
  }

  private static MethodSpec stateSwitch(ClassName owner) {
    return MethodSpec.methodBuilder("setApplyRenderState")
        .addJavadoc(
            """
            Chooses whose blending, culling and depth state drawing uses.

            @param apply true for the graph's, false for the context's
            @return this
            """)
        .addModifiers(PUBLIC)
        .returns(owner)
        .addParameter(boolean.class, "apply")
        .addStatement("applyRenderState = apply")
        .addStatement("return this")
        .build();
  }

  private static MethodSpec renderState(Program program) {
    RenderState state = program.state();
    return method("useRenderState")
        .addParameter(boolean.class, "bothSides")
        .addCode(
            """
            useBlending();
            toggle(GL_CULL_FACE, $L);
            toggle(GL_DEPTH_TEST, $L);
            int oldFace = glGetInteger(GL_CULL_FACE_MODE);
            int oldFunction = glGetInteger(GL_DEPTH_FUNC);
            boolean oldMask = glGetBoolean(GL_DEPTH_WRITEMASK);
            undo.push(() -> {
              glCullFace(oldFace);
              glDepthFunc(oldFunction);
              glDepthMask(oldMask);
            });
            glCullFace($L);
            glDepthFunc(GL_LEQUAL);
            glDepthMask($L);
            """,
            state.cull() == RenderState.Cull.NONE ? "false" : "!bothSides",
            program.kind() == Kind.SKY || (state.depthTest() && program.kind() != Kind.CANVAS),
            state.cull() == RenderState.Cull.FRONT ? "GL_FRONT" : "GL_BACK",
            state.depthWrite())
        .build();
  }

  private static MethodSpec blending(RenderState.Blend blend) {
    String factors =
        switch (blend) {
          case MIX -> "GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA";
          case ADD -> "GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE";
          case MULTIPLY -> "GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE";
          case OPAQUE -> "GL_ONE, GL_ZERO, GL_ONE, GL_ZERO";
        };
    return method("useBlending")
        .addCode(
            """
            boolean wasOn = glIsEnabledi(GL_BLEND, 0);
            int[] old = {
              glGetInteger(GL_BLEND_SRC_RGB), glGetInteger(GL_BLEND_DST_RGB),
              glGetInteger(GL_BLEND_SRC_ALPHA), glGetInteger(GL_BLEND_DST_ALPHA),
              glGetInteger(GL_BLEND_EQUATION_RGB), glGetInteger(GL_BLEND_EQUATION_ALPHA)
            };
            undo.push(() -> blendFirstBuffer(wasOn, old));
            blendFirstBuffer($L, $L,$WGL_FUNC_ADD, GL_FUNC_ADD);
            """,
            blend != RenderState.Blend.OPAQUE,
            factors)
        .build();
  }

  private static MethodSpec setBlending() {
    return method("blendFirstBuffer")
        .addJavadoc("Sets four factors and two equations. Other draw buffers may have their own.\n")
        .addModifiers(STATIC)
        .addParameter(boolean.class, "on")
        .addParameter(int[].class, "how")
        .varargs()
        .addCode(
            """
            if (on) {
              glEnablei(GL_BLEND, 0);
            } else {
              glDisablei(GL_BLEND, 0);
            }
            if ($1T.getCapabilities().OpenGL40) {
              $2T.glBlendFuncSeparatei(0, how[0], how[1], how[2], how[3]);
              $2T.glBlendEquationSeparatei(0, how[4], how[5]);
            } else {
              glBlendFuncSeparate(how[0], how[1], how[2], how[3]);
              glBlendEquationSeparate(how[4], how[5]);
            }
            """,
            ClassName.get("org.lwjgl.opengl", "GL"),
            ClassName.get("org.lwjgl.opengl", "GL40C"))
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
}

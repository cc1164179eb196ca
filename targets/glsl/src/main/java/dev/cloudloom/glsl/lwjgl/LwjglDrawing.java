package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.PreviewScene;
import dev.cloudloom.javagen.ParameterFields;
import java.util.stream.Collectors;

/**
 * The methods of an LWJGL class that draw its kind of graph, as {@link PreviewScene} lays it out.
 */
final class LwjglDrawing {
  private static final String TIME = "@param time in seconds, by the game's clock\n";
  private static final String CAMERA =
      """
      @param view from the world to the camera, by columns; it must not scale
      @param projection from the camera to clip space, by columns
      """
          + TIME;

  private final Program program;
  private final ParameterFields fields;
  private final ClassName owner;

  LwjglDrawing(Program program, ParameterFields fields, ClassName owner) {
    this.program = program;
    this.fields = fields;
    this.owner = owner;
  }

  void addTo(TypeSpec.Builder type) {
    if (program.kind() == Kind.CANVAS) {
      type.addMethod(canvasPreview()).addMethod(rectangle());
    } else {
      type.addMethod(worldPreview()).addMethod(forCamera()).addMethod(upload());
      type.addMethod(drawFrom());
    }
    if (program.kind() == Kind.SURFACE) {
      type.addField(int.class, "sceneDepth", PRIVATE).addMethod(sceneDepth()).addMethod(onMesh());
    }
    LwjglMatrices.addTo(type, program.kind());
  }

  /** A scene parameter's components, which the methods' own variables must not hide. */
  private String read(Parameter parameter) {
    return fields.fields(parameter).stream()
        .map(f -> "this." + f)
        .collect(Collectors.joining(", "));
  }

  private static MethodSpec.Builder preview(String doc) {
    return MethodSpec.methodBuilder("draw")
        .addJavadoc(doc + "\nover so many pixels from the framebuffer's bottom left.\n\n")
        .addJavadoc("@param width in pixels\n@param height in pixels\n" + TIME)
        .addModifiers(PUBLIC)
        .addParameter(int.class, "width")
        .addParameter(int.class, "height")
        .addParameter(double.class, "time");
  }

  private MethodSpec canvasPreview() {
    return preview("Draws the graph")
        .addCode(
            """
            float[] centre = {$L};
            inViewport(width, height, () -> drawRectangle(
                centre[0] - width / 2f, centre[1] - height / 2f, width, height, time));
            """,
            read(Scene.CAMERA_2D))
        .build();
  }

  private MethodSpec rectangle() {
    return MethodSpec.methodBuilder("drawRectangle")
        .addJavadoc(
            """
            Draws the graph on a rectangle of the 2D world, where y is down and a unit is a pixel.
            The viewport's centre shows the position given to {@link #$L}.

            @param left the rectangle's least x
            @param top its least y
            @param width its width
            @param height its height
            """
                + TIME,
            fields.setter(Scene.CAMERA_2D))
        .addModifiers(PUBLIC)
        .addParameter(float.class, "left")
        .addParameter(float.class, "top")
        .addParameter(float.class, "width")
        .addParameter(float.class, "height")
        .addParameter(double.class, "time")
        .addCode(
            """
            float[] centre = {$L};
            whileBound(time, true, () -> {
              glUniform2f(location("u_resolution"), width, height);
              glUniform3f(location("u_camera"), centre[0], centre[1], 0);
              uploadMatrix("u_model", placed(width, height, 1, left, top, 0));
              uploadMatrix("u_view", placed(1, 1, 1, -centre[0], -centre[1], 0));
              uploadMatrix("u_projection", placed(2f / viewport[2], -2f / viewport[3], 1, 0, 0, 0));
              drawOwnMesh();
            });
            """,
            read(Scene.CAMERA_2D))
        .build();
  }

  private MethodSpec worldPreview() {
    return preview("Draws the graph as its preview's camera sees it,")
        .addCode(
            """
            float[] eye = {$L};
            float[] view = lookAt(eye, $L);
            float zoom = (float) (1 / Math.tan(Math.toRadians($L) / 2));
            // The near plane is at $L, and there is no far one.
            float[] projection = {
              zoom * height / width, 0, 0, 0, 0, zoom, 0, 0, 0, 0, -1, -1, 0, 0, $Lf, 0
            };
            inViewport(width, height, () -> drawFrom(eye, view, projection, time));
            """,
            read(Scene.CAMERA),
            read(Scene.LOOK_AT),
            read(Scene.FOV),
            PreviewScene.NEAR,
            -2 * PreviewScene.NEAR)
        .build();
  }

  private MethodSpec forCamera() {
    String what =
        program.kind() == Kind.SKY
            ? "on the viewport's far plane"
            : program.isVolume() ? "on a cube that follows it" : "on the preview's plane";
    return withCamera(MethodSpec.methodBuilder("draw").addModifiers(PUBLIC))
        .addJavadoc("Draws the graph for a game's camera, $L.\n\n" + CAMERA, what)
        .addStatement("drawFrom(eyeOf(view), view, projection, time)")
        .build();
  }

  private static MethodSpec.Builder withCamera(MethodSpec.Builder method) {
    return method
        .addParameter(float[].class, "view")
        .addParameter(float[].class, "projection")
        .addParameter(double.class, "time");
  }

  private MethodSpec drawFrom() {
    MethodSpec.Builder method =
        withCamera(LwjglPlumbing.method("drawFrom").addParameter(float[].class, "eye"))
            .addCode("whileBound(time, true, () -> {\n$>uploadView(eye, view, projection);\n");
    if (program.isVolume()) {
      method.addCode(
          """
          // The cube changes size only to stay between the near and the far plane.
          float near = projection[14] / (projection[10] - 1);
          float far = Math.abs(projection[14] / (projection[10] + 1));
          double toCorner = near * Math.hypot(1, Math.hypot(1 / projection[0], 1 / projection[5]));
          float size = (float) Math.max(4 * toCorner, Math.min($L, far));
          uploadMatrix("u_model", placed(size, size, size, eye[0], eye[1], eye[2]));
          glUniform1i(location("u_screen_uv"), 1);
          """,
          read(Scene.MESH_SIZE));
    } else if (program.kind() == Kind.SURFACE) {
      method.addStatement(
          "uploadMatrix($1S, placed($2L, 1, $2L, 0, $3L, 0))",
          "u_model",
          read(Scene.MESH_SIZE),
          read(Scene.MESH_HEIGHT));
    }
    return method.addCode("drawOwnMesh();\n$<});\n").build();
  }

  private static MethodSpec onMesh() {
    return withCamera(
            MethodSpec.methodBuilder("draw")
                .addModifiers(PUBLIC)
                .addParameter(float[].class, "model"))
        .addJavadoc(
            """
            Draws the graph on a game's mesh.

            @param model from the mesh to the world, by columns
            $L@param mesh binds a vertex array and draws it, with positions in attribute 0 and uv, from
                the top left, in attribute 1
            """,
            CAMERA)
        .addParameter(Runnable.class, "mesh")
        .addCode(
            """
            whileBound(time, false, () -> {
              uploadView(eyeOf(view), view, projection);
              uploadMatrix("u_model", model);
              glUniform1i(location("u_screen_uv"), 0);
              mesh.run();
            });
            """)
        .build();
  }

  private MethodSpec upload() {
    return MethodSpec.methodBuilder("uploadView")
        .addModifiers(PRIVATE)
        .addParameter(float[].class, "eye")
        .addParameter(float[].class, "view")
        .addParameter(float[].class, "projection")
        .addCode(
            """
            glUniform3fv(location("u_camera"), eye);
            glUniform3fv(location("u_sun_direction"), unit($Z$L));
            uploadMatrix("u_view", view);
            uploadMatrix("u_projection", projection);
            """,
            read(Scene.SUN_DIRECTION))
        .build();
  }

  private MethodSpec sceneDepth() {
    return MethodSpec.methodBuilder("setSceneDepth")
        .addJavadoc(
            """
            Gives {@code scene_distance} the depth of the opaque scene.

            @param texture a depth texture that covers the viewport, or 0 for none; it must not be
                attached to the framebuffer that is drawn to
            @return this
            """)
        .addModifiers(PUBLIC)
        .returns(owner)
        .addParameter(int.class, "texture")
        .addStatement("sceneDepth = texture")
        .addStatement("return this")
        .build();
  }
}

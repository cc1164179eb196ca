package dev.cloudloom.glsl;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import java.nio.FloatBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** A graph's preview as a mesh and matrices: the scene that {@code Projection} traces by rays. */
public final class PreviewScene {
  /** The camera's near plane. It has no far one. */
  public static final double NEAR = 0.05;

  private static final Type MAT4 = new Type.Matrix(4);

  /** The corners of a square's two triangles, as u then v. */
  private static final int[][] CORNERS = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};

  /** One triangle that covers the square: pixels along a diagonal would be shaded twice. */
  private static final int[][] COVER = {{0, 0}, {0, 2}, {2, 0}};

  private record Vec(double x, double y, double z) {
    static Vec of(Literal literal) {
      return new Vec(literal.number(0), literal.number(1), literal.number(2));
    }

    Vec minus(Vec o) {
      return new Vec(x - o.x, y - o.y, z - o.z);
    }

    double dot(Vec o) {
      return x * o.x + y * o.y + z * o.z;
    }

    Vec cross(Vec o) {
      return new Vec(y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x);
    }

    Vec unit() {
      double length = Math.max(Math.sqrt(dot(this)), Double.MIN_NORMAL);
      return new Vec(x / length, y / length, z / length);
    }

    Literal literal() {
      return Literal.of(Type.VEC3, x, y, z);
    }
  }

  private PreviewScene() {}

  /**
   * A unit square or cube, or for a sky the screen. Front faces run anticlockwise.
   *
   * @param clipped whether the viewport cuts a canvas or sky to size
   */
  public static float[] mesh(Program program, boolean clipped) {
    int[][] corners = clipped && program.kind() != Kind.SURFACE ? COVER : CORNERS;
    int faces = program.isVolume() ? 6 : 1;
    FloatBuffer mesh = FloatBuffer.allocate(faces * corners.length * 5);
    for (int face = 0; face < faces; face++) {
      for (int[] corner : corners) {
        float u = corner[0];
        float v = corner[1];
        float[] point =
            switch (program.kind()) {
              case CANVAS -> new float[] {u, v, 0};
              case SKY -> new float[] {2 * u - 1, 1 - 2 * v, 0};
              case SURFACE -> faces == 1 ? new float[] {u - 0.5f, 0, v - 0.5f} : onCube(face, u, v);
            };
        mesh.put(point).put(u).put(v);
      }
    }
    return mesh.array();
  }

  private static float[] onCube(int face, float u, float v) {
    float side = face < 3 ? 1 : -1;
    float[] point = new float[3];
    point[face % 3] = side / 2;
    point[(face + 1) % 3] = side * (u - 0.5f);
    point[(face + 2) % 3] = 0.5f - v;
    return point;
  }

  /** Every uniform that a host sets for a graph of this kind. */
  public static Map<String, Setting> uniforms(Program program, Frame frame) {
    Settings scene = frame.settings();
    double width = frame.width();
    double height = frame.height();
    Map<String, Setting> values = new LinkedHashMap<>();
    values.put("u_time", Literal.of(Type.FLOAT, frame.time()));
    values.put("u_unblended", Literal.of(Type.BOOL, 1));
    values.put("u_viewport", Literal.of(Type.VEC4, 0, 0, width, height));
    if (program.kind() == Kind.CANVAS) {
      Literal centre = scene.literal(Scene.CAMERA_2D);
      double x = centre.number(0);
      double y = centre.number(1);
      values.put("u_resolution", Literal.of(Type.VEC2, width, height));
      values.put("u_camera", new Vec(x, y, 0).literal());
      values.put("u_model", placed(width, height, 1, new Vec(x - width / 2, y - height / 2, 0)));
      values.put("u_view", placed(1, 1, 1, new Vec(-x, -y, 0)));
      values.put("u_projection", placed(2 / width, -2 / height, 1, new Vec(0, 0, 0)));
      values.put("u_sprite", scene.texture(Scene.SPRITE));
      values.put("u_sprite_region", scene.literal(Scene.SPRITE_REGION));
      values.put("u_sprite_tint", scene.literal(Scene.SPRITE_TINT));
      return values;
    }
    Vec camera = Vec.of(scene.literal(Scene.CAMERA));
    double zoom = 1 / Math.tan(Math.toRadians(scene.literal(Scene.FOV).number(0)) / 2);
    values.put("u_camera", camera.literal());
    values.put("u_view", view(camera, Vec.of(scene.literal(Scene.LOOK_AT))));
    values.put("u_projection", perspective(zoom * height / width, zoom));
    values.put("u_sun_direction", Vec.of(scene.literal(Scene.SUN_DIRECTION)).unit().literal());
    values.put("u_sun_color", scene.literal(Scene.SUN_COLOR));
    if (program.kind() == Kind.SURFACE) {
      double size = scene.literal(Scene.MESH_SIZE).number(0);
      Vec level = new Vec(0, scene.literal(Scene.MESH_HEIGHT).number(0), 0);
      values.put("u_model", placed(size, size, size, program.isVolume() ? camera : level));
      values.put("u_screen_uv", Literal.of(Type.BOOL, 1));
      values.put("u_has_scene_depth", Literal.of(Type.BOOL, 0));
      values.put("u_scene_depth", Texture.WHITE);
    }
    return values;
  }

  private static Literal placed(double x, double y, double z, Vec at) {
    return Literal.of(MAT4, x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, at.x, at.y, at.z, 1);
  }

  private static Literal perspective(double x, double y) {
    return Literal.of(MAT4, x, 0, 0, 0, 0, y, 0, 0, 0, 0, -1, -1, 0, 0, -2 * NEAR, 0);
  }

  private static Literal view(Vec camera, Vec target) {
    Vec back = camera.minus(target).unit();
    Vec level = new Vec(0, 1, 0).cross(back);
    Vec right = level.dot(level) > 1e-12 ? level.unit() : new Vec(1, 0, 0);
    Vec[] axes = {right, back.cross(right), back};
    double[] cells = new double[16];
    for (int row = 0; row < axes.length; row++) {
      cells[row] = axes[row].x;
      cells[4 + row] = axes[row].y;
      cells[8 + row] = axes[row].z;
      cells[12 + row] = -axes[row].dot(camera);
    }
    cells[15] = 1;
    return Literal.of(MAT4, cells);
  }
}

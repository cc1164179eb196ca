package dev.cloudloom.samples.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an engine puts around a graph. The reference engine has no scene, so each staging also works
 * out by arithmetic what the graph's built-ins must be there. Only Godot and three.js can stage
 * more than the preview.
 */
public sealed interface Staging {
  /** A program whose preview is what an engine should show of this one, staged. */
  Program expected(Program program);

  /** The frame of that program. */
  default Frame expected(Frame frame) {
    return frame;
  }

  /** The graph's own preview. */
  record Preview() implements Staging {
    @Override
    public Program expected(Program program) {
      return program;
    }
  }

  /** A canvas graph on a rectangle that stays put in the world, wherever the camera is. */
  record Pinned(int left, int top, int width, int height) implements Staging {
    @Override
    public Program expected(Program program) {
      Builder ir = new Builder();
      Value size = ir.constant(Literal.of(Type.VEC2, width, height));
      Value corner = ir.constant(Literal.of(Type.VEC2, left, top));
      Value pixel = ir.apply(Op.SUB, ir.input(Builtin.WORLD), corner);
      Value uv = ir.apply(Op.DIV, pixel, size);
      List<Value> roots =
          replace(
              ir, program, Map.of(Builtin.RESOLUTION, size, Builtin.PIXEL, pixel, Builtin.UV, uv));
      Value before = ir.apply(Op.LESS, pixel, ir.number(0));
      Value outside = ir.apply(Op.ANY, ir.apply(Op.OR, before, ir.apply(Op.GREATER, pixel, size)));
      return program.withRoots(List.of(roots.get(0), ir.apply(Op.OR, roots.get(1), outside)));
    }
  }

  /**
   * A surface graph with an opaque square pyramid in the scene. Its sides rise at 45 degrees, from
   * {@code height} below the peak. The camera must be outside it and above its foot.
   */
  record Mountain(double x, double y, double z, double height) implements Staging {
    private static final int[][] SIDES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    /** The corners of its triangles. */
    List<double[]> corners() {
      List<double[]> corners = new ArrayList<>();
      for (int[] side : SIDES) {
        corners.add(new double[] {x, y, z});
        for (int hand : new int[] {-1, 1}) {
          double dx = side[0] + hand * side[1];
          double dz = side[1] - hand * side[0];
          corners.add(new double[] {x + dx * height, y - height, z + dz * height});
        }
      }
      return corners;
    }

    /** A ray is inside from the last plane that it enters until the first that it leaves. */
    @Override
    public Program expected(Program program) {
      Builder ir = new Builder();
      Value far = ir.number(Scene.FAR);
      Value toPeak =
          ir.apply(Op.SUB, ir.constant(Literal.of(Type.VEC3, x, y, z)), ir.input(Builtin.CAMERA));
      List<double[]> planes = new ArrayList<>();
      planes.add(new double[] {0, -1, 0, height});
      for (int[] side : SIDES) {
        planes.add(new double[] {side[0], 1, side[1], 0});
      }
      Value enters = ir.number(0);
      Value leaves = far;
      for (double[] plane : planes) {
        Value outward = ir.constant(Literal.of(Type.VEC3, plane[0], plane[1], plane[2]));
        Value gap = ir.apply(Op.ADD, ir.apply(Op.DOT, outward, toPeak), ir.number(plane[3]));
        Value speed = ir.apply(Op.DOT, outward, ir.input(Builtin.DIRECTION));
        Value crossing = ir.apply(Op.DIV, gap, speed);
        Value inward = ir.apply(Op.LESS, speed, ir.number(0));
        enters = ir.apply(Op.SELECT, inward, ir.apply(Op.MAX, enters, crossing), enters);
        leaves = ir.apply(Op.SELECT, inward, leaves, ir.apply(Op.MIN, leaves, crossing));
      }
      Value distance = ir.apply(Op.SELECT, ir.apply(Op.LESS, enters, leaves), enters, far);
      return program.withRoots(replace(ir, program, Map.of(Builtin.SCENE_DISTANCE, distance)));
    }
  }

  /**
   * A graph of one texture parameter, to which the game has assigned another texture.
   *
   * @param donor the same graph, with that texture as its default
   */
  record AssignedImage(Program donor) implements Staging {
    private static final Pattern IN_MODULE = Pattern.compile("= embedded\\(\\[[^;]*;");

    @Override
    public Program expected(Program program) {
      return donor;
    }

    @Override
    public Frame expected(Frame frame) {
      return frame.with(donor.defaults());
    }

    /** An export to Godot or three.js, with its own shader and the donor's texture. */
    Map<String, byte[]> assign(Map<String, byte[]> own, Map<String, byte[]> donors) {
      Map<String, byte[]> files = new HashMap<>(own);
      donors.forEach(
          (name, content) -> {
            Matcher texture = IN_MODULE.matcher(new String(content, UTF_8));
            if (name.endsWith(".texture.tres")) {
              files.put(name, content);
            } else if (texture.find()) {
              Matcher old = IN_MODULE.matcher(new String(own.get(name), UTF_8));
              files.put(name, old.replaceFirst(_ -> texture.group()).getBytes(UTF_8));
            }
          });
      return files;
    }
  }

  private static List<Value> replace(Builder ir, Program program, Map<Builtin, Value> builtins) {
    return new Rewriter(ir) {
      @Override
      protected Value rewrite(Value old) {
        Value given = old.expr() instanceof Expr.Input(Builtin which) ? builtins.get(which) : null;
        return given == null ? super.rewrite(old) : given;
      }
    }.run(program.roots());
  }
}

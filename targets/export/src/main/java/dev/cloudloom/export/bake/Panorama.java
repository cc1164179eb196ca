package dev.cloudloom.export.bake;

import static dev.cloudloom.compiler.ir.Op.COS;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.SIN;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;

/**
 * Rewrites a sky so that it looks in every direction at once. Since the result is just another
 * program, every engine can draw it.
 *
 * <pre>
 * before:  color = sky(direction)
 * after:   longitude = 2 pi * screen_pixel.x / width
 *          from_top = pi * screen_pixel.y / height
 *          color = sky(unit_vector(longitude, from_top))
 * </pre>
 */
public final class Panorama extends Rewriter {
  private final int width;
  private final int height;

  private Panorama(int width, int height) {
    this.width = width;
    this.height = height;
  }

  /**
   * The equirectangular view of a sky, to be drawn at this size.
   *
   * @throws InputException if the graph is not a sky
   */
  public static Program of(Program sky, int width, int height) {
    if (sky.kind() != Kind.SKY) {
      throw new InputException(
          "only a `sky` graph has a panorama, and `"
              + sky.name()
              + "` is a `"
              + sky.kind().word()
              + "` graph");
    }
    return sky.withRoots(new Panorama(width, height).run(sky.roots()));
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Input(Builtin builtin) && builtin == Builtin.DIRECTION
        ? direction()
        : super.rewrite(old);
  }

  /** As Godot lays it out: up is at the top, and across go -z, +x, +z and -x. */
  private Value direction() {
    Value pixel = ir.input(Builtin.SCREEN_PIXEL);
    Value around = op(MUL, ir.element(pixel, 0), ir.number(2 * Math.PI / width));
    Value down = op(MUL, ir.element(pixel, 1), ir.number(Math.PI / height));
    Value level = op(SIN, down);
    return ir.vector(
        op(MUL, level, op(SIN, around)), op(COS, down), op(NEG, op(MUL, level, op(COS, around))));
  }

  private Value op(Op op, Value... operands) {
    return ir.apply(op, operands);
  }
}

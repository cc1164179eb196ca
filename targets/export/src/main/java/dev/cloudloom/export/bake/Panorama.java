package dev.cloudloom.export.bake;

import static dev.cloudloom.compiler.ir.Op.ADD;
import static dev.cloudloom.compiler.ir.Op.BITS_FLOAT;
import static dev.cloudloom.compiler.ir.Op.CLAMP;
import static dev.cloudloom.compiler.ir.Op.COS;
import static dev.cloudloom.compiler.ir.Op.DIV;
import static dev.cloudloom.compiler.ir.Op.FLOAT_BITS;
import static dev.cloudloom.compiler.ir.Op.LESS;
import static dev.cloudloom.compiler.ir.Op.MAX;
import static dev.cloudloom.compiler.ir.Op.MIN;
import static dev.cloudloom.compiler.ir.Op.MUL;
import static dev.cloudloom.compiler.ir.Op.NEG;
import static dev.cloudloom.compiler.ir.Op.ROUND;
import static dev.cloudloom.compiler.ir.Op.SELECT;
import static dev.cloudloom.compiler.ir.Op.SHIFT_LEFT;
import static dev.cloudloom.compiler.ir.Op.SHIFT_RIGHT;
import static dev.cloudloom.compiler.ir.Op.SIN;
import static dev.cloudloom.compiler.ir.Op.SUB;
import static dev.cloudloom.compiler.ir.Op.TO_FLOAT;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.legalise.Srgb;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/**
 * Rewrites a sky so that it looks in every direction at once, and packs its light into bytes for
 * HDR. Since the result is just another program, every engine can draw it.
 */
public final class Panorama extends Rewriter {
  /** Well within what the exponent's byte holds, and beyond any light that matters. */
  private static final double BRIGHTEST = 1e30;

  private final int width;
  private final int height;

  private Panorama(int width, int height) {
    this.width = width;
    this.height = height;
  }

  /**
   * The equirectangular view of a sky, to be drawn at this size and written as {@code still}.
   *
   * @throws InputException if the graph is not a sky
   */
  public static Program of(Program sky, int width, int height, Still still) {
    if (sky.kind() != Kind.SKY) {
      throw new InputException(
          "only a `sky` graph has a panorama, and `"
              + sky.name()
              + "` is a `"
              + sky.kind().word()
              + "` graph");
    }
    var panorama = new Panorama(width, height);
    List<Value> roots = panorama.run(sky.roots());
    return sky.withRoots(
        switch (still) {
          case PNG -> roots;
          case HDR -> List.of(panorama.packed(roots.getFirst()), roots.getLast());
        });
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

  /**
   * Radiance's three mantissas, with their shared exponent as alpha. Engines encode to sRGB last,
   * so decoding here leaves the bytes as they are.
   */
  private Value packed(Value color) {
    Value light = op(CLAMP, ir.swizzle(color, 0, 1, 2), ir.number(0), ir.number(BRIGHTEST));
    Value top = op(MAX, ir.element(light, 0), op(MAX, ir.element(light, 1), ir.element(light, 2)));
    Value faintest = ir.number(1 / BRIGHTEST);
    // With a float's biased exponent e, top * 2^(134 - e) is in 128..256, and Radiance stores e +
    // 2.
    Value exponent = op(SHIFT_RIGHT, op(FLOAT_BITS, op(MAX, top, faintest)), unsigned(23));
    Value scale =
        op(BITS_FLOAT, op(SHIFT_LEFT, op(SUB, unsigned(134 + 127), exponent), unsigned(23)));
    Value mantissas = op(MIN, op(ROUND, op(MUL, light, scale)), ir.number(255));
    Value bytes = ir.vector(mantissas, op(TO_FLOAT, op(ADD, exponent, unsigned(2))));
    Value pixel = op(SELECT, op(LESS, top, faintest), ir.constant(Type.VEC4, 0), bytes);
    return Srgb.decode(ir, op(DIV, pixel, ir.number(255)));
  }

  private Value unsigned(int number) {
    return ir.constant(Type.UINT, number);
  }

  private Value op(Op op, Value... operands) {
    return ir.apply(op, operands);
  }
}

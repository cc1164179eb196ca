package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.legalise.Srgb;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;

/**
 * Takes what is read from the sprite back to sRGB under HDR 2D.
 *
 * <p>A graph reads a texture's stored values. With HDR 2D on, Godot decodes the node's own texture
 * to linear light as it is sampled, and a shader cannot ask it not to.
 *
 * <pre>
 * before:  paint = sample(sprite, uv)
 * after:   read = sample(sprite, uv)
 *          paint = is_hdr_2d ? encode(read) : read
 * </pre>
 */
final class EncodeSpriteReads extends Rewriter {
  /** No uniform of the material: {@link GodotProfile} says how the shader finds it. */
  static final Parameter IS_HDR_2D =
      Parameter.ofScene("is_hdr_2d", Type.BOOL, Parameter.Role.NUMBER, "");

  private EncodeSpriteReads() {}

  static Program apply(Program program) {
    return Walk.everything(program.roots()).stream().anyMatch(EncodeSpriteReads::readsSprite)
        ? program.withRoots(new EncodeSpriteReads().run(program.roots()))
        : program;
  }

  private static boolean readsSprite(Value value) {
    return value.expr() instanceof Expr.Apply
        && !value.is(Op.TEXTURE_SIZE)
        && value.operand(0).expr().equals(new Expr.Uniform(Scene.SPRITE));
  }

  @Override
  protected Value rewrite(Value old) {
    Value read = super.rewrite(old);
    return readsSprite(old)
        ? ir.apply(Op.SELECT, ir.uniform(IS_HDR_2D), Srgb.encode(ir, read), read)
        : read;
  }
}

package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.legalise.Srgb;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.shader.HostCapabilities;
import java.util.List;

/**
 * A graph reads a texture's stored values. But an engine may decode the sprite to linear light as
 * it is sampled, as Godot does under HDR 2D, and a shader cannot ask it not to. For a host that
 * supplies {@link #IS_DECODED}, this pass takes each read back to sRGB.
 *
 * <pre>
 * sample(sprite, uv)      →      is_decoded ? encode(sample(sprite, uv)) : sample(sprite, uv)
 * </pre>
 */
public final class EncodeSpriteReads extends Rewriter {
  /** Whether the engine is decoding the sprite now. It is an input of the host's, not a uniform. */
  public static final Parameter IS_DECODED =
      Parameter.ofScene("is_hdr_2d", Type.BOOL, Parameter.Role.NUMBER, "");

  private EncodeSpriteReads() {}

  public static Pass<List<Value>> forHost(HostCapabilities host) {
    boolean mayDecode = host.inputs().containsKey(new Expr.Uniform(IS_DECODED));
    return Pass.required(
        "encode-sprite-reads",
        roots ->
            mayDecode && Walk.finds(roots, EncodeSpriteReads::readsSprite)
                ? new EncodeSpriteReads().run(roots)
                : roots);
  }

  private static boolean readsSprite(Value value) {
    return Idioms.isImageRead(value)
        && value.operand(0).expr().equals(new Expr.Uniform(Scene.SPRITE));
  }

  @Override
  protected Value rewrite(Value old) {
    Value read = super.rewrite(old);
    return readsSprite(old)
        ? ir.apply(Op.SELECT, ir.uniform(IS_DECODED), Srgb.encode(ir, read), read)
        : read;
  }
}

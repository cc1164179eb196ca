package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;

/**
 * Range analysis takes a read of an 8-bit image to lie in 0..1, and earlier passes have dropped
 * guards and bounded loops by that. But a game can bind a float texture to any sampler. This pass
 * clamps each such read, so that what was proved stays true. Images that the compiler computed are
 * never replaced, and need no clamp.
 *
 * <pre>
 * sample(mask, uv)      →      clamp(sample(mask, uv), 0, 1)
 * </pre>
 */
public final class ClampImageReads extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.required("clamp-image-reads", ClampImageReads::apply);

  private ClampImageReads() {}

  private static List<Value> apply(List<Value> roots) {
    return Walk.finds(roots, ClampImageReads::needsClamp)
        ? new ClampImageReads().run(roots)
        : roots;
  }

  private static boolean needsClamp(Value value) {
    return Idioms.isImageRead(value)
        && value.operand(0).expr() instanceof Expr.Uniform(Parameter image)
        && image.role() != Parameter.Role.COMPUTED
        && image.type() instanceof Type.Image(_, ImageFormat format)
        && format == ImageFormat.BYTE;
  }

  @Override
  protected Value rewrite(Value old) {
    Value copy = super.rewrite(old);
    return needsClamp(old) ? ir.apply(Op.CLAMP, copy, ir.number(0), ir.number(1)) : copy;
  }
}

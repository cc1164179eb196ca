package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.shader.HostCapabilities;
import java.util.List;

/**
 * A graph's {@code ddy} is the change to the next pixel down the screen, but OpenGL and WebGL count
 * rows upwards. For such hosts this pass changes the sign.
 *
 * <pre>
 * ddy(height)      →      -ddy(height)
 * </pre>
 */
public final class FlipDerivatives extends Rewriter {
  private FlipDerivatives() {}

  public static Pass<List<Value>> forHost(HostCapabilities host) {
    return Pass.required(
        "flip-derivatives",
        roots ->
            host.yUp() && Walk.finds(roots, value -> value.is(Op.DDY))
                ? new FlipDerivatives().run(roots)
                : roots);
  }

  @Override
  protected Value rewrite(Value old) {
    Value copy = super.rewrite(old);
    return old.is(Op.DDY) ? ir.apply(Op.NEG, copy) : copy;
  }
}

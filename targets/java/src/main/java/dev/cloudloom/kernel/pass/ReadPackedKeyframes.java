package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;

/**
 * A kernel keeps a cache's keyframes as half floats, two to an int. Reads go one lane at a time, so
 * this halves their number, and leaves the unpacking to the vector units.
 *
 * <pre>
 * before:  r = fetch(image, 4 * texel);  g = fetch(image, 4 * texel + 1)
 * after:   both = fetch(packed, 2 * texel);  r = half(both &lt;&lt; 16);  g = half(both)
 * </pre>
 */
public final class ReadPackedKeyframes extends Rewriter {
  public static final Pass<KernelIr> PASS =
      Pass.required(
          "read-packed-keyframes",
          ir ->
              ir.keyframes().isEmpty()
                  ? ir
                  : ir.withRoots(new ReadPackedKeyframes(ir.keyframes()).run(ir.roots())),
          IrProperty.NO_COMPOSITES);

  private final List<Parameter> keyframes;

  private ReadPackedKeyframes(List<Parameter> keyframes) {
    this.keyframes = keyframes;
  }

  /** The image of ints that takes a keyframe's place. */
  public static Parameter packed(Parameter keyframe) {
    return Parameter.of(keyframe.name(), new Type.Image(2));
  }

  @Override
  protected Value rewrite(Value old) {
    if (old.expr() instanceof Expr.Uniform(Parameter image) && keyframes.contains(image)) {
      return ir.uniform(packed(image));
    }
    return old.is(Op.FETCH) && !get(old.operand(0)).type().equals(old.operand(0).type())
        ? unpack(get(old.operand(0)), old.operand(1))
        : super.rewrite(old);
  }

  /** The offset is {@code texel * 4 + channel}, just as a sample's expansion writes it. */
  private Value unpack(Value image, Value offset) {
    if (!offset.is(Op.ADD)
        || !(offset.operand(1).expr() instanceof Expr.Constant(Literal literal))
        || !offset.operand(0).is(Op.MUL)
        || !offset.operand(0).operand(1).isAll(4)) {
      throw new IllegalStateException("a keyframe is read at " + offset + ", which is no channel");
    }
    int channel = literal.bits(0);
    Value first = with(Op.SHIFT_LEFT, get(offset.operand(0).operand(0)), 1);
    Value both = ir.apply(Op.TO_INT, ir.apply(Op.FETCH, image, with(Op.ADD, first, channel / 2)));
    Value high = channel % 2 == 0 ? with(Op.SHIFT_LEFT, both, 16) : both;
    // The sign stays, the rest moves to a float's places, and the product mends the exponent's
    // bias.
    Value bits = with(Op.AND, with(Op.SHIFT_RIGHT, high, 3), 0x8fffe000);
    return ir.apply(
        Op.MUL, ir.apply(Op.BITS_FLOAT, ir.apply(Op.TO_UINT, bits)), ir.number(0x1p112));
  }

  private Value with(Op op, Value a, int constant) {
    return ir.apply(op, a, ir.integer(constant));
  }
}

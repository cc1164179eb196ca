package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.kernel.flat.TileOutputs;
import java.util.ArrayList;
import java.util.List;

/**
 * Most callers want a pixel as one int, and packing it is fastest on vectors, as part of the
 * program. This gives each colour a fifth root: its channels as 8-bit ARGB.
 *
 * <pre>
 * before:  r, g, b, a
 * after:   r, g, b, a, byte(b) | byte(g) &lt;&lt; 8 | byte(r) &lt;&lt; 16 | byte(a) &lt;&lt; 24
 *          where byte(x) = int(clamp(x, 0, 1) * 255 + 0.5)
 * </pre>
 */
public final class PackArgb extends Rewriter {
  public static final Pass<List<Value>> PASS = Pass.required("pack-argb", PackArgb::apply);

  private final Ranges ranges;
  private final Polynomials math = new Polynomials(ir);

  private PackArgb(List<Value> roots) {
    ranges = Ranges.of(roots);
  }

  private static List<Value> apply(List<Value> roots) {
    PackArgb pass = new PackArgb(roots);
    pass.run(roots);
    TileOutputs old = TileOutputs.of(roots);
    TileOutputs.Fill fill = old.fill();
    return new TileOutputs(
            pass.withArgb(old.pixel()),
            fill == null
                ? null
                : new TileOutputs.Fill(pass.withArgb(fill.colour()), pass.get(fill.flat())))
        .roots();
  }

  private List<Value> withArgb(List<Value> rgba) {
    Value packed = toByte(rgba.get(2));
    int shift = 0;
    for (int channel : new int[] {1, 0, 3}) {
      shift += Byte.SIZE;
      packed = ir.apply(Op.OR, packed, math.op(Op.SHIFT_LEFT, toByte(rgba.get(channel)), shift));
    }
    List<Value> colour = new ArrayList<>(get(rgba));
    colour.add(packed);
    return colour;
  }

  private Value toByte(Value old) {
    Value unit = math.clamp(get(old), ranges.range(old), 0, 1);
    return ir.apply(Op.TO_INT, math.op(Op.ADD, math.op(Op.MUL, unit, 255), 0.5));
  }
}

package dev.cloudloom.kernel.flat;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Much of a picture is often one colour, such as the empty sky around a cloud, yet a kernel
 * computes every pixel of every tile. This pass adds a test, by interval arithmetic on a tile's
 * edges, for whether the whole tile has one colour. The kernel then fills it. The test takes about
 * three times as many operations as one pixel, against a tile's 512.
 *
 * <pre>
 * before:  colour = max(column - 100, 0) * noise
 * after:   colour as before;  low, high = its bounds for columns from first to last
 *          fill = low;  flat = low == high
 * </pre>
 */
public final class DetectFlatTiles extends Rewriter {
  /** The centres of a tile's first column and row, then of its last. */
  public static final Parameter TILE = Parameter.of("tile edges", Scalar.FLOAT.times(4));

  /** From red, green, blue and alpha to the roots of a {@link TileOutputs}. */
  public static final Pass<List<Value>> PASS =
      Pass.optimisation(
          "detect-flat-tiles",
          DetectFlatTiles::apply,
          IrProperty.NO_CALLS,
          IrProperty.NO_COMPOSITES);

  /** A pixel that costs less is drawn about as fast as it is filled. */
  private static final int LEAST_COST = 60;

  /** A larger program is seldom flat, and its test would hold up the JIT. */
  private static final int MOST_VALUES = 2000;

  private DetectFlatTiles() {}

  private static List<Value> apply(List<Value> rgba) {
    List<Value> values = Walk.values(rgba);
    if (values.size() > MOST_VALUES) {
      return rgba;
    }
    Rates rates = Rates.of(rgba);
    List<Value> perPixel = values.stream().filter(v -> rates.rate(v) == Rate.PIXEL).toList();
    return new CostModel().of(perPixel) < LEAST_COST ? rgba : new DetectFlatTiles().tested(rgba);
  }

  /** The values that read {@link #TILE}, however indirectly. */
  public static Set<Value> perTile(List<Value> roots) {
    Set<Value> readers = new HashSet<>();
    for (Value value : Walk.values(roots)) {
      if (value.expr() instanceof Expr.Uniform(Parameter parameter)
          ? parameter.equals(TILE)
          : value.operands().stream().anyMatch(readers::contains)) {
        readers.add(value);
      }
    }
    return readers;
  }

  private List<Value> tested(List<Value> rgba) {
    List<Value> roots = new ArrayList<>(run(rgba));
    TileBoundsBuilder bounds = new TileBoundsBuilder(ir, roots);
    List<TileBounds> channels = roots.stream().map(bounds::of).toList();
    if (!channels.stream().allMatch(TileBounds::flattens)) {
      return rgba;
    }
    Value flat = ir.bool(true);
    for (TileBounds channel : channels) {
      roots.add(channel.low());
      flat = ir.apply(Op.AND, flat, ir.apply(Op.EQUAL, channel.low(), channel.high()));
    }
    roots.add(ir.name(flat, "flat"));
    return roots;
  }
}

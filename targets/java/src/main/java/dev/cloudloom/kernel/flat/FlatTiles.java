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
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Adds to a program a test for whether a whole tile has one colour. The test takes about three
 * times as many operations as one pixel, against a tile's 512.
 */
public final class FlatTiles extends Rewriter {
  /** The centres of a tile's first column and row, then of its last. */
  public static final Parameter TILE = Parameter.of("tile edges", Scalar.FLOAT.times(4));

  /** A pixel that costs less is drawn about as fast as it is filled. */
  private static final int LEAST_COST = 60;

  /** A larger program is seldom flat, and its test would hold up the JIT. */
  private static final int MOST_VALUES = 2000;

  private FlatTiles() {}

  /** The outputs for a pixel's red, green, blue and alpha. A fill reads {@link #TILE}. */
  public static Outputs outputs(List<Value> rgba) {
    List<Value> values = Walk.values(rgba);
    if (values.size() > MOST_VALUES) {
      return new Outputs(rgba, null);
    }
    Rates rates = Rates.of(rgba);
    List<Value> perPixel = values.stream().filter(v -> rates.rate(v) == Rate.PIXEL).toList();
    return new CostModel().of(perPixel) < LEAST_COST
        ? new Outputs(rgba, null)
        : new FlatTiles().tested(rgba);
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

  private Outputs tested(List<Value> rgba) {
    List<Value> roots = new ArrayList<>(run(rgba));
    Survey survey = new Survey(ir, roots);
    List<Bounds> channels = roots.stream().map(survey::of).toList();
    if (!channels.stream().allMatch(Bounds::flattens)) {
      return new Outputs(rgba, null);
    }
    Value flat = ir.bool(true);
    for (Bounds channel : channels) {
      roots.add(channel.low());
      flat = ir.apply(Op.AND, flat, ir.apply(Op.EQUAL, channel.low(), channel.high()));
    }
    roots.add(ir.name(flat, "flat"));
    List<Value> simple = RemoveDeadVariables.apply(Simplify.apply(roots));
    return new Outputs(
        simple.subList(0, rgba.size()),
        new Outputs.Fill(simple.subList(rgba.size(), simple.size() - 1), simple.getLast()));
  }
}

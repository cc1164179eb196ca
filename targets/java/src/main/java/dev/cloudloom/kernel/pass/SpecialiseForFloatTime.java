package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * To stay precise at late times, the clock splits each distance moved into a small near part and a
 * large far part. Work on the far part is usually the same for all pixels, and costs nothing. But
 * where the speed differs by pixel it can double a noise's work. This pass then adds a copy of the
 * program without that work, for early frames: those use a plain float {@code time}, and both parts
 * are zero.
 *
 * <pre>
 * before:  sin(speed * (time + near) + reduce(speed * far))
 * after:   near == 0 &amp;&amp; far == 0 ? sin(speed * time) : the same as before
 * </pre>
 */
public final class SpecialiseForFloatTime extends Rewriter {
  public static final Pass<KernelIr> PASS =
      Pass.optimisation(
          "specialise-for-float-time",
          SpecialiseForFloatTime::apply,
          IrProperty.NO_CALLS,
          IrProperty.NO_COMPOSITES,
          IrProperty.NO_TABLES);

  /** The clock's least share of a pixel's cost that is worth a second copy of the code. */
  private static final double LEAST_SHARE = 0.03;

  /** A copy of more would bring the kernel near the size at which it is planned for size. */
  private static final int MOST_VALUES = 12_000;

  private SpecialiseForFloatTime() {}

  private static KernelIr apply(KernelIr kernel) {
    List<Value> values = Walk.values(kernel.roots());
    if (kernel.motions().isEmpty() || values.size() > MOST_VALUES) {
      return kernel;
    }
    MotionOffsets offsets = new MotionOffsets(kernel);
    Rates rates = Rates.of(kernel.roots());
    List<Value> onLanes = values.stream().filter(v -> !rates.rate(v).isUniform()).toList();
    CostModel cost = new CostModel();
    int clocks = cost.of(onLanes.stream().filter(offsets::contains).toList());
    return clocks > LEAST_SHARE * cost.of(onLanes)
        ? kernel.withRoots(new SpecialiseForFloatTime().withCopy(kernel, values, offsets))
        : kernel;
  }

  private List<Value> withCopy(KernelIr kernel, List<Value> values, MotionOffsets offsets) {
    Map<Value, Value> zeros = new HashMap<>();
    values.stream()
        .filter(offsets::contains)
        .forEach(each -> zeros.put(each, ir.constant(each.type(), 0)));
    List<Value> late = run(kernel.roots());
    List<Value> early = instantiate(kernel.roots(), zeros);
    Value still = ir.name(areZero(kernel), "has_float_time");
    return IntStream.range(0, late.size())
        .mapToObj(i -> ir.apply(Op.SELECT, still, early.get(i), late.get(i)))
        .toList();
  }

  private Value areZero(KernelIr kernel) {
    Value all = ir.bool(true);
    for (int part = 0; part < 2 * kernel.motions().size(); part++) {
      Parameter four = kernel.motionUniforms().get(part / 4);
      Value isZero = ir.apply(Op.EQUAL, ir.element(ir.uniform(four), part % 4), ir.number(0));
      all = ir.apply(Op.AND, all, isZero);
    }
    return all;
  }
}

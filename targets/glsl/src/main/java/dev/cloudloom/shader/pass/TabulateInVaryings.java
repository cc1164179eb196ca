package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.loops.TabulateUniformWork;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.shader.HostCapabilities;
import java.util.List;

/**
 * In a loop over shapes, every pixel computes the same shapes. This pass moves that work into a
 * loop of its own that fills arrays, as large as the host has varyings for. {@link
 * HoistToVertexStage} then gives that loop to the vertex stage. Iterations that do not fit run in a
 * second loop, unchanged.
 *
 * <pre>
 * repeat i in 8                                    centres = repeat i in 8 collect puff(i, time)
 *   d = min(d, length(uv - puff(i, time)))    →    repeat i in 8
 *                                                    d = min(d, length(uv - centres[i]))
 * </pre>
 */
public final class TabulateInVaryings {
  /** One slot in so many is kept for the costliest plain values. Tables would take them all. */
  private static final int RESERVED_SHARE = 5;

  private TabulateInVaryings() {}

  public static Pass<List<Value>> forHost(HostCapabilities host) {
    return Pass.optimisation(
        "tabulate-in-varyings", roots -> apply(roots, host), IrProperty.NO_TABLES);
  }

  private static List<Value> apply(List<Value> roots, HostCapabilities host) {
    if (!Walk.hasLoops(roots)) {
      return roots;
    }
    PerFrameValues values = PerFrameValues.of(roots, host);
    VaryingPacker reserved = new VaryingPacker(values.freeVaryings() / RESERVED_SHARE);
    reserved.addAll(values.costly(), true);
    return TabulateUniformWork.within(
        roots, values.rates(), values.freeVaryings() - reserved.used());
  }
}

package dev.cloudloom.compiler.live;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Scene;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces each cached value with a read of its keyframes. Where those do not hold a pixel, as
 * where a mountain stands inside the cloud, the pixel computes the value exactly.
 *
 * <pre>{@code
 * before: cache(march(direction, scene_distance), reach: far_side)
 * after:  scene_distance >= far_side ? read(keyframes, direction) : march(direction, scene_distance)
 * }</pre>
 */
final class CacheReads extends Rewriter {
  private final Map<Value, KeyframeLayout> layouts = new HashMap<>();

  /** Whether every cache read so far covers this pixel. */
  private Value covered = ir.bool(true);

  private Value nearness = ir.number(1 / Scene.FAR);

  private CacheReads(Builder ir) {
    super(ir);
  }

  /** The roots of the display. The layouts build into {@code ir}. */
  static List<Value> of(Builder ir, List<Value> roots, List<KeyframeLayout> layouts) {
    CacheReads pass = new CacheReads(ir);
    layouts.forEach(layout -> pass.layouts.put(layout.site.call(), layout));
    List<Value> display = new ArrayList<>(pass.run(roots));
    if (display.size() > 2) {
      // Read the cloud's distance from the caches too, or the display would still run the whole
      // march.
      display.set(
          2,
          pass.choose(pass.covered, ir.apply(Op.DIV, ir.number(1), pass.nearness), display.get(2)));
    }
    return display;
  }

  @Override
  protected Value rewrite(Value old) {
    KeyframeLayout layout = layouts.get(old);
    if (layout == null) {
      return super.rewrite(old);
    }
    CacheSite site = layout.site;
    KeyframeLayout.CachedValue reading = layout.read(get(site.velocity()));
    Value covers = reading.covers();
    if (site.drawn().stream()
        .anyMatch(v -> v.expr().equals(new Expr.Input(Builtin.SCENE_DISTANCE)))) {
      Value reach = ir.apply(Op.MIN, get(site.reach()), ir.number(Scene.FAR));
      covers = both(covers, ir.apply(Op.GREATER_EQUAL, ir.input(Builtin.SCENE_DISTANCE), reach));
    }
    covered = both(covered, covers);
    nearness = ir.apply(Op.MAX, nearness, reading.nearness());
    return ir.tuple(List.of(choose(covers, narrowed(reading.stored(), site), get(site.value()))));
  }

  /** The value, from the four channels that store it. */
  private Value narrowed(Value stored, CacheSite site) {
    if (site.isColor()) {
      Value alpha = ir.element(stored, 3);
      return ir.vector(
          ir.apply(Op.DIV, ir.swizzle(stored, 0, 1, 2), ir.apply(Op.MAX, alpha, ir.number(1e-6))),
          alpha);
    }
    return ir.vector(ir.elements(stored).subList(0, site.value().type().length()));
  }

  private Value both(Value a, Value b) {
    return a.isAll(1) ? b : b.isAll(1) ? a : ir.apply(Op.AND, a, b);
  }

  private Value choose(Value covers, Value cached, Value exact) {
    return covers.isAll(1) ? cached : ir.apply(Op.SELECT, covers, cached, exact);
  }
}

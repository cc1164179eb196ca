package dev.cloudloom.compiler.live;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.RenderPass.Domain;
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
  private final Map<Value, CacheSite> sites = new HashMap<>();
  private final Map<CacheSite, KeyframeLayout> layouts;

  /** By the call of each cache that has a distance: that distance, as the display finds it. */
  private final Map<Value, Value> distances = new HashMap<>();

  /** Whether every cache read so far covers this pixel. */
  private Value covered = ir.bool(true);

  private Value nearness = ir.number(1 / Scene.FAR);

  private CacheReads(Builder ir, Map<CacheSite, KeyframeLayout> layouts) {
    super(ir);
    this.layouts = layouts;
    layouts.keySet().forEach(site -> sites.put(site.call(), site));
  }

  /** The roots of the display. The layouts build into {@code ir}. */
  static List<Value> of(
      Builder ir, List<Value> roots, Map<CacheSite, KeyframeLayout> layouts, boolean hasDistance) {
    CacheReads pass = new CacheReads(ir, layouts);
    List<Value> display = new ArrayList<>(pass.run(roots));
    if (hasDistance) {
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
    if (Marker.CACHED_DISTANCE.isCalledBy(old)
        && old.operand(1).expr() instanceof Expr.Result(Value cache, _)
        && distances.containsKey(cache)) {
      return ir.tuple(List.of(distances.get(cache)));
    }
    CacheSite site = sites.get(old);
    if (site == null) {
      return super.rewrite(old);
    }
    KeyframeLayout layout = requireNonNull(layouts.get(site));
    KeyframeLayout.CachedValue reading =
        layout.read(get(site.velocity()), site.place().map(place -> get(place.operand(0))));
    Value active = wasDrawn(site, layout);
    Value stored = reading.stored();
    Value covers = both(active, reading.covers());
    if (!active.isAll(1) && !reading.covers().isAll(1)) {
      // One value carries both, so that a cache that is switched off does not even find its place.
      Value blank = ir.constant(Type.VEC4, KeyframeLayout.BLANK);
      stored = choose(active, choose(reading.covers(), stored, blank), blank);
      covers = ir.apply(Op.GREATER, ir.element(stored, 3), ir.number(KeyframeLayout.BLANK));
    }
    if (site.readsScene()) {
      Value reach = ir.apply(Op.MIN, get(site.reach()), ir.number(Scene.FAR));
      covers = both(covers, ir.apply(Op.GREATER_EQUAL, ir.input(Builtin.SCENE_DISTANCE), reach));
    }
    if (site.domain() != Domain.PLANE && !site.distance().isAll(0)) {
      Value known = ir.apply(Op.MAX, reading.nearness(), ir.number(1 / Scene.FAR));
      distances.put(
          old, choose(covers, ir.apply(Op.DIV, ir.number(1), known), get(site.distance())));
    }
    covered = both(covered, covers);
    nearness = ir.apply(Op.MAX, nearness, reading.nearness());
    return ir.tuple(List.of(choose(covers, narrowed(stored, site), get(site.value()))));
  }

  /** Whether a cache is active for the camera that it was drawn for, to agree with its pass. */
  private Value wasDrawn(CacheSite site, KeyframeLayout layout) {
    Value origin = ir.swizzle(ir.uniform(layout.uniforms.newer().view()), 0, 1, 2);
    return new Rewriter(ir) {
      @Override
      protected Value rewrite(Value old) {
        return old.expr().equals(new Expr.Input(Builtin.CAMERA)) ? origin : super.rewrite(old);
      }
    }.run(List.of(site.active())).getFirst();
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

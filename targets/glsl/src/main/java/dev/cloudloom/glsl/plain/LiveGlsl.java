package dev.cloudloom.glsl.plain;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.lwjgl.GlCache.CacheSetup;
import dev.cloudloom.lwjgl.GlCache.Covers;
import dev.cloudloom.lwjgl.GlCache.WatchedUniform;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A live plan as GLSL 3.30: the display, and each cache's stages with the names of its uniforms.
 */
public record LiveGlsl(GlslShader display, List<CacheSetup> caches) {
  /** Of a plan whose programs have been optimised. */
  public static LiveGlsl of(LivePlan plan) {
    return new LiveGlsl(
        GlslShader.ofOptimised(plan.display()), Parallel.map(plan.caches(), LiveGlsl::setup));
  }

  private static CacheSetup setup(CachePlan cache) {
    GlslShader pass = GlslShader.ofOptimised(cache.pass());
    Map<Parameter, String> names = pass.parameters();
    Set<Parameter> read = Walk.uniforms(cache.pass().roots());
    return new CacheSetup(
        cache.name(),
        switch (cache.domain()) {
          case DOME -> Covers.DOME;
          case PLANE -> Covers.PLANE;
          case SCREEN -> Covers.SCREEN;
          case TABLE -> throw new IllegalArgumentException("a table has no keyframes");
        },
        pass.vertex(),
        pass.fragment(),
        cache.frames(),
        cache.density(),
        cache.period(),
        cache.watched().getFirst().tolerance(),
        cache.watched().stream().skip(1).map(each -> watched(each, cache, names)).toList(),
        names.keySet().stream()
            .filter(parameter -> cache.textures().contains(parameter) && read.contains(parameter))
            .map(names::get)
            .toList());
  }

  private static WatchedUniform watched(
      CachePlan.Watched watched, CachePlan cache, Map<Parameter, String> names) {
    Parameter uniform = watched.uniform();
    String target = requireNonNull(names.get(uniform));
    String source = target;
    if (uniform.equals(cache.uniforms().drawn().sunDirection())) {
      source = "u_" + Scene.SUN_DIRECTION.name();
    } else if (uniform.equals(cache.uniforms().drawn().sunColor())) {
      source = "u_" + Scene.SUN_COLOR.name();
    }
    return new WatchedUniform(
        source, target, uniform.type().components(), watched.tolerance(), watched.cycle());
  }
}

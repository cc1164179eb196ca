package dev.cloudloom.glsl.three;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.CacheUniforms;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.EngineLimits;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A {@link LivePlan} as the JavaScript object that {@code live.js} plays. A parameter of the graph
 * has the same uniform in every stage, since each program starts with the same parameters.
 */
final class ThreeLivePlan {
  private ThreeLivePlan() {}

  static String declaration(LivePlan plan, Program exact, ThreeRenderer renderer) {
    EngineLimits.checkWebUniforms(plan.display());
    return """
        /** The passes that draw the graph's caches, and the stages that show them. */
        const livePlan = {
          display: %s,
          caches: [%s],
        };
        """
        .formatted(
            renderer.picture(plan.display()).script(),
            String.join(
                ", ",
                Parallel.map(
                    plan.caches(),
                    cache -> cache(cache, exact, renderer.keyframes(cache.pass())))));
  }

  private static String cache(CachePlan cache, Program exact, ThreeShader pass) {
    Set<Parameter> read = Walk.uniforms(cache.pass().roots());
    return """
        {
            // The start of the name of each of its uniforms.
            name: %s,
            domain: %s,
            frames: %s,
            density: %s,
            tolerances: %s,
            cycles: %s,
            // After the origin: each uniform of the pass, and the material's that it follows.
            watched: %s,
            textures: %s,
            buffers: %s,
            pass: %s,
          }\
        """
        .formatted(
            ThreeData.quote(cache.name()),
            ThreeData.quote(cache.domain().word()),
            cache.frames(),
            cache.density(),
            Arrays.toString(cache.tolerances()),
            Arrays.toString(cache.cycles()),
            cache.watched().stream()
                .skip(1)
                .map(each -> watched(each.uniform(), cache, pass))
                .toList(),
            exact.parameters().stream()
                .filter(each -> each.type() instanceof Type.Image && read.contains(each))
                .map(each -> name(each, pass))
                .toList(),
            cache.buffers().stream().map(each -> name(each, pass)).toList(),
            pass.script());
  }

  private static List<String> watched(Parameter uniform, CachePlan cache, ThreeShader pass) {
    CacheUniforms.Drawn drawn = cache.uniforms().drawn();
    String name = name(uniform, pass);
    if (uniform.equals(drawn.sunDirection())) {
      return List.of(name, "'u_sun_direction'");
    }
    return List.of(name, uniform.equals(drawn.sunColor()) ? "'u_sun_color'" : name);
  }

  private static String name(Parameter uniform, ThreeShader pass) {
    return ThreeData.quote(pass.parameters().getOrDefault(uniform, uniform.name()));
  }
}

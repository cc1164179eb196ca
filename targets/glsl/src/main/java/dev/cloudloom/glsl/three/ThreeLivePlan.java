package dev.cloudloom.glsl.three;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.CacheUniforms;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.EngineLimits;
import dev.cloudloom.glsl.GlStages;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@link LivePlan} as the JavaScript object that {@code live.js} plays. A parameter of the graph
 * has the same uniform in every stage, since each program starts with the same parameters.
 */
final class ThreeLivePlan {
  private final Program exact;
  private final ThreeData data;

  /** The data gains any texture that only the plan's programs have. */
  ThreeLivePlan(Program exact, ThreeData data) {
    this.exact = exact;
    this.data = data;
  }

  String declaration(LivePlan plan) {
    EngineLimits.checkWebUniforms(plan.display());
    return """
        /** The passes that draw the graph's caches, and the stages that show them. */
        const livePlan = {
          display: %s,
          caches: [%s],
        };
        """
        .formatted(
            stages(plan.display(), ThreeStages.of(plan.display())),
            plan.caches().stream().map(this::cache).collect(Collectors.joining(", ")));
  }

  private String cache(CachePlan cache) {
    GlStages pass = ThreeStages.ofKeyframes(cache.pass());
    Set<Parameter> read = Walk.uniforms(cache.pass().roots());
    return """
        {
            domain: %s,
            frames: %s,
            density: %s,
            tolerances: %s,
            // After the origin: each uniform of the pass, and the material's that it follows.
            watched: %s,
            textures: %s,
            uniforms: %s,
            pass: %s,
          }\
        """
        .formatted(
            ThreeData.quote(cache.domain().word()),
            cache.frames(),
            cache.density(),
            Arrays.toString(cache.tolerances()),
            cache.watched().stream()
                .skip(1)
                .map(each -> watched(each.uniform(), cache, pass))
                .toList(),
            exact.parameters().stream()
                .filter(each -> each.type() instanceof Type.Image && read.contains(each))
                .map(each -> name(each, pass))
                .toList(),
            uniforms(cache.uniforms()),
            stages(cache.pass(), pass));
  }

  private static List<String> watched(Parameter uniform, CachePlan cache, GlStages pass) {
    CacheUniforms.Drawn drawn = cache.uniforms().drawn();
    String name = name(uniform, pass);
    if (uniform.equals(drawn.sunDirection())) {
      return List.of(name, "'u_sun_direction'");
    }
    return List.of(name, uniform.equals(drawn.sunColor()) ? "'u_sun_color'" : name);
  }

  private static String name(Parameter uniform, GlStages stages) {
    return ThreeData.quote(stages.parameters().getOrDefault(uniform, uniform.name()));
  }

  private static String uniforms(CacheUniforms all) {
    Object[] names =
        Stream.of(
                all.drawn().size(),
                all.drawn().origin(),
                all.drawn().sunDirection(),
                all.drawn().sunColor(),
                all.older().image(),
                all.older().shape(),
                all.older().view(),
                all.newer().image(),
                all.newer().shape(),
                all.newer().view(),
                all.fade(),
                all.frustum().corner(),
                all.frustum().across(),
                all.frustum().down())
            .map(uniform -> ThreeData.quote(uniform.name()))
            .toArray();
    return """
        {
              size: %s, origin: %s, sunDirection: %s, sunColor: %s,
              older: { image: %s, shape: %s, view: %s },
              newer: { image: %s, shape: %s, view: %s },
              fade: %s, corner: %s, across: %s, down: %s,
            }\
        """
        .formatted(names);
  }

  /** A long array's texture may have another name or other pixels than in the exact program. */
  private String stages(Program program, GlStages stages) {
    String constants =
        program.parameters().stream()
            .filter(each -> each.role() == Parameter.Role.COMPUTED)
            .filter(
                each -> !Objects.equals(program.defaults().get(each), exact.defaults().get(each)))
            .map(each -> name(each, stages) + ": " + data.value(each, program.defaults()))
            .collect(Collectors.joining(", "));
    return "{ constants: {%s}, vertexShader: %s, fragmentShader: %s }"
        .formatted(constants, ThreeData.glsl(stages.vertex()), ThreeData.glsl(stages.fragment()));
  }
}

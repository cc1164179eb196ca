package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The optimised programs of a graph with caches. A computed texture has the same parameter in all
 * of them, so a host keeps one copy of each.
 *
 * @param exact the standalone picture. It has every parameter that is not a cache's own
 */
public record LivePrograms(Program exact, LivePlan plan) {
  /**
   * Empty if the graph has no cache.
   *
   * @param optimised the same graph after {@link ShaderPipeline#optimise}
   */
  public static Optional<LivePrograms> of(
      Program graph, Program optimised, LivePlan.Cameras cameras) {
    Map<Parameter, Setting> computed = new LinkedHashMap<>();
    collect(optimised, computed);
    return ShaderPipeline.splitCaches(graph, cameras)
        .map(
            plan ->
                plan.map(each -> collect(ShaderPipeline.optimise(with(each, computed)), computed)))
        .map(plan -> new LivePrograms(with(optimised, computed), plan));
  }

  /** With one clock for all of them. */
  public LivePlan.Clocked clocked() {
    return plan.clocked(exact, ShaderPipeline::addClock);
  }

  private static Program collect(Program program, Map<Parameter, Setting> computed) {
    program.parameters().stream()
        .filter(parameter -> parameter.role() == Parameter.Role.COMPUTED)
        .forEach(image -> computed.putIfAbsent(image, program.defaults().get(image)));
    return program;
  }

  private static Program with(Program program, Map<Parameter, Setting> computed) {
    Map<Parameter, Setting> missing = new LinkedHashMap<>(computed);
    missing.keySet().removeAll(program.parameters());
    return program.withMore(new Settings(missing));
  }
}

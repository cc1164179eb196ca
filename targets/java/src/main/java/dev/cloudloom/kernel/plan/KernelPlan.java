package dev.cloudloom.kernel.plan;

import dev.cloudloom.compiler.live.CachePlan;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one kernel class draws or answers.
 *
 * @param live null if it has no caches to play
 */
public record KernelPlan(Plan picture, List<QueryPlan> queries, @Nullable LivePasses live) {
  /** The programs of a {@link dev.cloudloom.compiler.live.LivePlan}. */
  public record LivePasses(Plan display, List<CachePass> caches) {}

  public record CachePass(CachePlan cache, Plan plan) {}

  /** The plans that draw tiles. */
  public List<Plan> drawn() {
    return live == null
        ? List.of(picture)
        : Stream.concat(Stream.of(picture, live.display), live.caches.stream().map(CachePass::plan))
            .toList();
  }
}

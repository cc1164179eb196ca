package dev.cloudloom.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.clock.ClockChoices;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.lower.PicturePlanner;
import dev.cloudloom.kernel.lower.QueryPlanner;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.plan.KernelPlan;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.QueryPlan;
import dev.cloudloom.kernel.print.KernelClass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** Writes a program as a Java class that draws it with the JDK alone. */
public final class JavaTarget {
  private JavaTarget() {}

  /** The one source file, by its name. */
  public static SequencedMap<String, byte[]> files(Program graph, Flavour flavour, JavaName name) {
    KernelPlan plan = planAll(graph, true);
    name.requireUnused(other -> KernelClass.print(plan, flavour, Linkage.NESTED, other).text());
    KernelSource source = KernelClass.print(plan, flavour, Linkage.NESTED, name);
    SequencedMap<String, byte[]> files = new LinkedHashMap<>();
    files.put(source.className() + ".java", source.text().getBytes(UTF_8));
    return files;
  }

  /** One flavour, in the unnamed package. */
  public static KernelSource generate(Program graph, Flavour flavour) {
    return KernelClass.print(planAll(graph, true), flavour, Linkage.NESTED, JavaName.DEFAULT);
  }

  /**
   * The same for this process, whose own runtime classes a vector kernel then shares.
   *
   * @param live false to leave out their code, which is as much again as the picture's
   */
  public static KernelSource generateShared(Program graph, Flavour flavour, boolean live) {
    return KernelClass.print(planAll(graph, live), flavour, Linkage.SHARED, JavaName.DEFAULT);
  }

  /**
   * The queries of a program whose bakes are textures already.
   *
   * @param choices those of the picture's clock, so that the queries move as the picture does
   * @param onLanes whether batches run on tiles, which only a kernel has
   */
  public static List<QueryPlan> planQueries(
      Program program, ClockChoices choices, boolean onLanes) {
    return Parallel.map(
        program.queries(),
        query -> {
          KernelIr ir = KernelIr.ofQuery(program, query, choices);
          return QueryPlanner.plan(
              query, KernelPipeline.QUERY.run(ir, program.passOptions()), onLanes);
        });
  }

  private static KernelPlan planAll(Program graph, boolean live) {
    Program program = TextureBaker.IN_MEMORY.bake(graph);
    Supplier<Optional<LivePlan>> caches =
        live
            ? Parallel.start(() -> LivePlan.of(program, LivePlan.Cameras.SEPARATE))
            : Optional::empty;
    KernelIr picture = optimise("kernel", KernelIr.ofPicture(program));
    Supplier<Plan> planned = Parallel.start(() -> PicturePlanner.plan(picture));
    Supplier<List<QueryPlan>> queries =
        Parallel.start(() -> planQueries(program, picture.choices(), true));
    Optional<KernelPlan.LivePasses> passes = caches.get().map(plan -> plan(plan, picture));
    return new KernelPlan(planned.get(), queries.get(), passes.orElse(null));
  }

  private static KernelPlan.LivePasses plan(LivePlan live, KernelIr picture) {
    List<KernelPlan.CachePass> caches =
        Parallel.map(
            live.caches(),
            cache ->
                new KernelPlan.CachePass(
                    cache, plan("kernel's " + cache.name(), picture.ofLive(cache.pass(), live))));
    return new KernelPlan.LivePasses(
        plan("kernel's display", picture.ofLive(live.display(), live)), caches);
  }

  static Plan plan(Program program) {
    return plan("kernel", KernelIr.ofPicture(program));
  }

  private static Plan plan(String name, KernelIr ir) {
    return PicturePlanner.plan(optimise(name, ir));
  }

  private static KernelIr optimise(String name, KernelIr ir) {
    return KernelPipeline.PICTURE.named(name).run(ir, ir.program().passOptions());
  }
}

package dev.cloudloom.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.compiler.bake.TextureBaker;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.kernel.lower.Planner;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.QueryPlan;
import dev.cloudloom.kernel.print.KernelClass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** Writes a program as a Java class that draws it with the JDK alone. */
public final class JavaTarget {
  private JavaTarget() {}

  /** The one source file, by its name. */
  public static SequencedMap<String, byte[]> files(Program graph, Flavour flavour, JavaName name) {
    Program program = TextureBaker.IN_MEMORY.bake(graph);
    Plan plan = plan(program);
    List<QueryPlan> queries = queries(plan.ir());
    name.requireUnused(other -> KernelClass.print(program, plan, queries, flavour, other).text());
    KernelSource source = KernelClass.print(program, plan, queries, flavour, name);
    SequencedMap<String, byte[]> files = new LinkedHashMap<>();
    files.put(source.className() + ".java", source.text().getBytes(UTF_8));
    return files;
  }

  /** One flavour, in the unnamed package. */
  public static KernelSource generate(Program graph, Flavour flavour) {
    Program program = TextureBaker.IN_MEMORY.bake(graph);
    Plan plan = plan(program);
    return KernelClass.print(program, plan, queries(plan.ir()), flavour, JavaName.DEFAULT);
  }

  private static List<QueryPlan> queries(KernelIr picture) {
    PassOptions options = picture.program().passOptions();
    return picture.program().queries().stream()
        .map(query -> Planner.of(query, KernelPipeline.QUERY.run(picture.ofQuery(query), options)))
        .toList();
  }

  static Plan plan(Program program) {
    return Planner.of(
        KernelPipeline.PICTURE.run(KernelIr.ofPicture(program), program.passOptions()));
  }
}

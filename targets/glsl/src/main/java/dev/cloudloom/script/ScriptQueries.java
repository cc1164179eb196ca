package dev.cloudloom.script;

import dev.cloudloom.compiler.clock.AddClock;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.InlineForRates;
import dev.cloudloom.compiler.clock.Motion;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.SharedPipelines;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.legalise.ExpandComposites;
import dev.cloudloom.compiler.pass.legalise.ProjectBuiltins;
import dev.cloudloom.compiler.pass.legalise.Scalarise;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pass.skip.GuardCostlyWork;
import dev.cloudloom.compiler.pass.skip.SkipMaskedWork;
import dev.cloudloom.compiler.pipeline.IrProperty;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A graph's queries, lowered for a host that keeps the time.
 *
 * @param clock the picture's, with the queries' motions after its own. So the host moves them all
 *     together, and a changed wind takes neither the picture nor the answers away from the other
 */
public record ScriptQueries(List<ScriptQuery> queries, Clock clock) {
  /** The roots of all the queries, which share their motions. */
  private static Pipeline<AddClock.Result> clocking(Program program, Clock picture) {
    Pipeline<AddClock.Result> empty =
        Pipeline.over(
            "queries",
            AddClock.Result::roots,
            (old, roots) ->
                new AddClock.Result(roots, old.motions(), old.uniforms(), old.choices()));
    return SharedPipelines.common(empty)
        .then(InlineForRates.PASS, "so that the clock sees each rate beside its time")
        .thenOnWhole(
            Pass.required(
                "add-clock",
                all ->
                    AddClock.apply(
                        all.roots(),
                        program.parameters(),
                        AddClock.Time.REMOVED,
                        picture.choices())),
            "where every target adds it, so that all have the same motions");
  }

  /** One query, to a root for each of its components. */
  private static Pipeline<List<Value>> lowering(Program program, Query query) {
    return Pipeline.overRoots("query " + query.name())
        .then(
            Pass.required("project-builtins", roots -> new ProjectBuiltins(program).run(roots)),
            "first, so that colours and the sun are read as the host holds them")
        .then(InlineCalls.ALL, "since a script's call costs as much as dozens of operations")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .then(SkipMaskedWork.IN_KERNEL, "while thresholds and blends are still single operations")
        .cleanUp(Simplify.PASS)
        .then(ExpandComposites.PASS, "since a dialect spells only core primitives")
        .then(ReadStoredChannels.of(program), "while each read is as its expansion wrote it")
        .then(Scalarise.PASS, "so that a component that nothing reads is not computed")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS, Simplify.PASS)
        .then(GuardCostlyWork.IN_KERNEL, "last, since analyses cannot see through its choices")
        .ensuring(IrProperty.NO_CALLS)
        .ensuring(IrProperty.NO_COMPOSITES);
  }

  /**
   * Lowers a program's queries.
   *
   * @param program with its bakes as textures, and without the clock's uniforms
   */
  public static ScriptQueries of(Program program, Clock picture) {
    if (program.queries().isEmpty()) {
      return new ScriptQueries(List.of(), picture);
    }
    Builder joint = new Builder();
    List<Value> values = new ArrayList<>();
    program.queries().forEach(q -> values.addAll(new Rewriter(joint).run(List.of(q.value()))));
    AddClock.Result clocked =
        clocking(program, picture).run(AddClock.Result.without(values), program.passOptions());
    List<ScriptQuery> queries = new ArrayList<>();
    for (Query query : program.queries()) {
      List<Value> own = RemoveDeadVariables.apply(List.of(clocked.roots().get(queries.size())));
      List<Value> scalars = lowering(program, query).run(own, program.passOptions());
      QueryInputs inputs =
          new QueryInputs(program, query, clocked.uniforms(), 2 * picture.motions().size());
      queries.add(inputs.bind(scalars));
    }
    List<Motion> motions =
        Stream.concat(picture.motions().stream(), clocked.motions().stream()).toList();
    return new ScriptQueries(
        queries, new Clock(picture.program(), motions, picture.uniforms(), picture.choices()));
  }

  /** Values of a clocked program as one function, which reads the motions as uniforms. */
  static ScriptQuery lower(Program clocked, Query query, List<Value> values) {
    List<Value> own = RemoveDeadVariables.apply(values);
    List<Value> scalars = lowering(clocked, query).run(own, clocked.passOptions());
    return new QueryInputs(clocked, query, List.of(), 0).bind(scalars);
  }

  /** Whether any of them reads a parameter of the graph or of the scene. */
  public boolean read(Parameter parameter) {
    return queries.stream()
        .flatMap(query -> query.sources().stream())
        .anyMatch(
            source ->
                switch (source) {
                  case ScriptQuery.InputSource.Numbers(Parameter read) -> read.equals(parameter);
                  case ScriptQuery.InputSource.Pixels(Parameter read, _) -> read.equals(parameter);
                  case ScriptQuery.InputSource.MotionPart _ -> false;
                });
  }
}

package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pass.calls.InlineCalls;
import dev.cloudloom.compiler.pass.calls.SpecialiseFunctions;
import dev.cloudloom.compiler.pass.legalise.BoundLoops;
import dev.cloudloom.compiler.pass.legalise.ExposeDerivatives;
import dev.cloudloom.compiler.pass.loops.SinkLastIteration;
import dev.cloudloom.compiler.pass.loops.UnrollArrayLoops;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.pass.simplify.Simplify;
import dev.cloudloom.compiler.pipeline.Pipeline;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.grammar.InputException;
import java.util.List;

/** The parts of a pipeline that all targets share. A target's own list goes on from them. */
public final class SharedPipelines {

  private static final Pipeline<List<Value>> FRONT_END =
      Pipeline.overRoots("front end")
          .then(BoundLoops.PASS, "first, since IR is valid only once each loop has a limit")
          .then(ExposeDerivatives.PASS, "before anything is scheduled into a branch");

  private SharedPipelines() {}

  /**
   * Adds the passes with which every target's list starts. The clock comes straight after them, so
   * it finds the same motions on every target.
   */
  public static <S> Pipeline<S> common(Pipeline<S> start) {
    return start
        // It finds a march by its function, which inlining removes.
        .barring(AddCloudDistance.PASS)
        .then(InlineCalls.SMALL, "first, so that most of what follows happens within one body")
        .then(Simplify.PASS, "now that ranges reach across small nodes, to drop their guards")
        .then(RemoveDeadVariables.PASS, "after the choices that ranges decide have gone")
        .then(UnrollArrayLoops.IN_SHADER, "once loop counts have folded to constants")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS)
        .then(SpecialiseFunctions.PASS, "once arguments have folded, so that more calls agree")
        .cleanUp(RemoveDeadVariables.PASS, Simplify.PASS, RemoveDeadVariables.PASS)
        .then(InlineCalls.SMALL, "again, since specialising shrinks functions")
        .then(InlineCalls.SHARING_WORK, "once arguments that agree are visibly the same")
        .then(InlineCalls.FOR_TABLES, "once specialising has shown which arguments vary")
        .then(SinkLastIteration.PASS, "after inlining, which brings a hit's shading into its loop")
        .cleanUp(Simplify.PASS, RemoveDeadVariables.PASS);
  }

  /**
   * The front end's last step, after which the IR is valid but not optimised.
   *
   * @throws InputException for each loop whose count has no bound, or a misplaced derivative
   */
  public static List<Value> bound(List<Value> roots) {
    return FRONT_END.run(roots, PassOptions.ALL);
  }
}

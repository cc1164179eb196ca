package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.program.Query;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.pass.MarkEntries;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.BatchPlan;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.QueryPlan;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans a query twice: on scalars for a single call, and on lanes for a batch. */
public final class QueryPlanner {
  private QueryPlanner() {}

  /** The plans for a query that has been through its pipeline, with a batch's if it is wanted. */
  public static QueryPlan plan(Query query, KernelIr batched, boolean onLanes) {
    KernelIr ir = MarkEntries.forSingleCall(batched);
    List<Value> roots = ir.roots();
    Planner planner = new Planner(roots, /* coherent= */ false);
    List<Task> tasks = new TaskBuilder(roots, planner.rates()).of(roots, _ -> false);
    StageBuilder block = planner.block(Space.UNIFORM, tasks, roots);
    List<Location> results = new ArrayList<>();
    for (Value root : roots) {
      results.add(planner.locations().field("result", root.type()));
      block.write(Space.UNIFORM, root, results.getLast());
    }
    Plan plan = planner.finish(ir, block.finish(), List.of(), List.of(), List.of());
    Optional<BatchPlan> batch =
        onLanes && !batched.perEntry().isEmpty() ? Optional.of(batch(batched)) : Optional.empty();
    return new QueryPlan(query, plan, results, batch);
  }

  private static BatchPlan batch(KernelIr query) {
    List<Value> roots = query.roots();
    Planner planner = new Planner(roots, /* coherent= */ false);
    Rates rates = planner.rates();
    ValueLocations locations = planner.locations();
    TaskBuilder tasks = new TaskBuilder(roots, rates);
    List<Value> ahead = rates.frontier(roots, Rate::isUniform);
    List<Action> frame = planner.frame(tasks, ahead);
    List<BatchPlan.Argument> arguments = new ArrayList<>();
    for (Value value : Walk.values(roots)) {
      Value whole = value.expr() instanceof Expr.Swizzle ? value.operand(0) : value;
      if (whole.expr() instanceof Expr.Uniform(Parameter parameter)
          && value.type().isScalar()
          && planner.varies(value)) {
        int component = value.expr() instanceof Expr.Swizzle(_, var order) ? order.getFirst() : 0;
        Slot slot = locations.slot(Space.ENTRIES, value);
        locations.put(value, slot);
        arguments.add(new BatchPlan.Argument(parameter, component, slot));
      }
    }
    StageBuilder entries =
        planner.block(Space.ENTRIES, tasks.of(roots, Set.copyOf(ahead)::contains), roots);
    List<Slot> results = entries.slots(Space.ENTRIES, roots);
    List<Slot> given = arguments.stream().map(BatchPlan.Argument::slot).toList();
    Plan plan = planner.finish(query, frame, given, entries.finish(), results);
    return new BatchPlan(plan, arguments, results);
  }
}

package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Move;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Location.Field;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Space;
import dev.cloudloom.kernel.plan.VariableNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Lowers a loop: one that all lanes repeat together, or a divergent one that each leaves by itself.
 */
record LoopPlanner(Planner planner, ValueLocations locations, VariableNames hints) {
  void lower(Task.Loop task, StageBuilder block) {
    Expr.Loop loop = (Expr.Loop) task.loop().expr();
    Field counter = locations.field(loop.counter());
    locations.put(loop.counter(), counter);
    if (planner.varies(loop.until())) {
      divergentLoop(task, loop, counter, block);
    } else {
      repeat(task, loop, counter, block);
    }
  }

  private void repeat(Task.Loop task, Expr.Loop loop, Field counter, StageBuilder block) {
    List<Location> results = new ArrayList<>();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value variable = loop.carried().get(i);
      results.add(locations.fresh(planner.space(variable, block), variable));
      locations.put(variable, results.getLast());
      block.write(planner.space(variable, block), loop.initial().get(i), results.getLast());
    }
    Location count = block.place(loop.count());
    StageBuilder body = planner.block(block.space(), task.body(), loop.body());
    for (Value entry : loop.collected()) {
      Type type = ((Type.Tuple) task.loop().type()).members().get(results.size());
      Field table = locations.field(hints.subject(entry) + "_table", type);
      results.add(table);
      body.add(new Action.Collect(table, counter, body.place(entry)));
    }
    Field until = loop.leavesEarly() ? locations.field("done", Type.BOOL) : null;
    advanceLanes(loop, body);
    if (until != null) {
      body.write(Space.UNIFORM, loop.until(), until);
    }
    advance(loop, body, Space.UNIFORM);
    block.add(new Action.Repeat(counter, count, body.finish(), until));
    task.gives().forEach(result -> locations.put(result, results.get(slotOf(result))));
  }

  private void divergentLoop(Task.Loop task, Expr.Loop loop, Field counter, StageBuilder block) {
    Space outer = planner.space(task.loop(), block);
    Space live = planner.newSpace(Space.Kind.LIVE, outer, task.gives().getFirst());
    List<Value> inputs = planner.varying(task.inputs());
    List<Slot> kept = new ArrayList<>();
    for (Value input : inputs) {
      kept.add(locations.slot(live, input));
      block.write(outer, input, kept.getLast());
    }
    List<Slot> moved = List.copyOf(kept);
    Set<Value> read = Set.copyOf(TaskBuilder.inputs(task.body(), loop.body()));
    for (int i = 0; i < loop.carried().size(); i++) {
      Value variable = loop.carried().get(i);
      Location place = locations.fresh(planner.varies(variable) ? live : Space.UNIFORM, variable);
      locations.put(variable, place);
      // Every lane makes an iteration, so a value that no iteration reads needs no start and no
      // packing.
      if (read.contains(variable)) {
        block.write(planner.varies(variable) ? outer : Space.UNIFORM, loop.initial().get(i), place);
        if (place instanceof Slot slot) {
          kept.add(slot);
        }
      }
    }
    block.flush();
    Runnable restore = locations.move(inputs, moved);
    StageBuilder body = planner.block(live, task.body(), loop.body());
    Slot done = locations.slot(live, loop.until());
    body.write(live, loop.until(), done);
    List<Move> results = new ArrayList<>();
    for (Value result : task.gives()) {
      // A carried scalar is a different result for lanes that leave in different iterations.
      if (locations.place(loop.carried().get(slotOf(result))) instanceof Slot slot) {
        results.add(planner.leave(result, slot));
      } else {
        results.add(planner.leave(result, locations.slot(live, result)));
        body.write(live, loop.next().get(slotOf(result)), results.getLast().from());
      }
    }
    advanceLanes(loop, body);
    advance(loop, body, Space.UNIFORM);
    restore.run();
    block.add(new Action.DivergentLoop(live, counter, body.finish(), done, results, kept));
  }

  /** The widest space goes first, since its next values may read the old ones of the others. */
  private void advanceLanes(Expr.Loop loop, StageBuilder body) {
    Set<Space> done = new HashSet<>(Set.of(Space.UNIFORM));
    for (Space space : List.of(body.space(), Space.COLUMNS, Space.ROWS)) {
      if (done.add(space)) {
        advance(loop, body, space);
      }
    }
  }

  private void advance(Expr.Loop loop, StageBuilder body, Space space) {
    for (int i = 0; i < loop.carried().size(); i++) {
      Value variable = loop.carried().get(i);
      if (planner.space(variable, body).equals(space) && !variable.equals(loop.next().get(i))) {
        body.write(space, loop.next().get(i), locations.place(variable));
      }
    }
    body.flush();
  }

  private static int slotOf(Value result) {
    return ((Expr.Result) result.expr()).slot();
  }
}

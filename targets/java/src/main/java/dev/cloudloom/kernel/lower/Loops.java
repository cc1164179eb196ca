package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Move;
import dev.cloudloom.kernel.plan.Hints;
import dev.cloudloom.kernel.plan.Place;
import dev.cloudloom.kernel.plan.Place.Field;
import dev.cloudloom.kernel.plan.Place.Slot;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lowers a loop: one that all lanes repeat together, or a march that each leaves by itself. */
record Loops(Lowering lowering, Homes homes, Hints hints) {
  void lower(Task.Loop task, Block block) {
    Expr.Loop loop = (Expr.Loop) task.loop().expr();
    Field counter = homes.field(loop.counter());
    homes.put(loop.counter(), counter);
    if (lowering.varies(loop.until())) {
      march(task, loop, counter, block);
    } else {
      repeat(task, loop, counter, block);
    }
  }

  private void repeat(Task.Loop task, Expr.Loop loop, Field counter, Block block) {
    List<Place> results = new ArrayList<>();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value variable = loop.carried().get(i);
      results.add(homes.fresh(lowering.space(variable, block), variable));
      homes.put(variable, results.getLast());
      block.write(lowering.space(variable, block), loop.initial().get(i), results.getLast());
    }
    Place count = block.place(loop.count());
    Block body = lowering.block(block.space(), task.body(), loop.body());
    for (Value entry : loop.collected()) {
      Type type = ((Type.Tuple) task.loop().type()).members().get(results.size());
      Field table = homes.field(hints.subject(entry) + "_table", type);
      results.add(table);
      body.add(new Action.Collect(table, counter, body.place(entry)));
    }
    Field until = loop.leavesEarly() ? homes.field("done", Type.BOOL) : null;
    advanceLanes(loop, body);
    if (until != null) {
      body.write(Space.UNIFORM, loop.until(), until);
    }
    advance(loop, body, Space.UNIFORM);
    block.add(new Action.Repeat(counter, count, body.finish(), until));
    task.gives().forEach(result -> homes.put(result, results.get(slotOf(result))));
  }

  private void march(Task.Loop task, Expr.Loop loop, Field counter, Block block) {
    Space outer = lowering.space(task.loop(), block);
    Space live = lowering.newSpace(Space.Kind.LIVE, outer, task.gives().getFirst());
    List<Value> inputs = lowering.varying(task.inputs());
    List<Slot> kept = new ArrayList<>();
    for (Value input : inputs) {
      kept.add(homes.slot(live, input));
      block.write(outer, input, kept.getLast());
    }
    List<Slot> moved = List.copyOf(kept);
    Set<Value> read = Set.copyOf(Tasks.inputs(task.body(), loop.body()));
    for (int i = 0; i < loop.carried().size(); i++) {
      Value variable = loop.carried().get(i);
      Place place = homes.fresh(lowering.varies(variable) ? live : Space.UNIFORM, variable);
      homes.put(variable, place);
      // Every lane takes a turn, so a value that no turn reads needs no start and no packing.
      if (read.contains(variable)) {
        block.write(
            lowering.varies(variable) ? outer : Space.UNIFORM, loop.initial().get(i), place);
        if (place instanceof Slot slot) {
          kept.add(slot);
        }
      }
    }
    block.flush();
    Runnable restore = homes.move(inputs, moved);
    Block body = lowering.block(live, task.body(), loop.body());
    Slot done = homes.slot(live, loop.until());
    body.write(live, loop.until(), done);
    List<Move> results = new ArrayList<>();
    for (Value result : task.gives()) {
      // A carried scalar is a different result for lanes that leave in different turns.
      if (homes.place(loop.carried().get(slotOf(result))) instanceof Slot slot) {
        results.add(lowering.leave(result, slot));
      } else {
        results.add(lowering.leave(result, homes.slot(live, result)));
        body.write(live, loop.next().get(slotOf(result)), results.getLast().from());
      }
    }
    advanceLanes(loop, body);
    advance(loop, body, Space.UNIFORM);
    restore.run();
    block.add(new Action.March(live, counter, body.finish(), done, results, kept));
  }

  /** The widest space goes first, since its next values may read the old ones of the others. */
  private void advanceLanes(Expr.Loop loop, Block body) {
    Set<Space> done = new HashSet<>(Set.of(Space.UNIFORM));
    for (Space space : List.of(body.space(), Space.COLUMNS, Space.ROWS)) {
      if (done.add(space)) {
        advance(loop, body, space);
      }
    }
  }

  private void advance(Expr.Loop loop, Block body, Space space) {
    for (int i = 0; i < loop.carried().size(); i++) {
      Value variable = loop.carried().get(i);
      if (lowering.space(variable, body).equals(space) && !variable.equals(loop.next().get(i))) {
        body.write(space, loop.next().get(i), homes.place(variable));
      }
    }
    body.flush();
  }

  private static int slotOf(Value result) {
    return ((Expr.Result) result.expr()).slot();
  }
}

package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Idioms;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Chooses what else a stage does as it tracks the floors of a cell. It has each coordinate's
 * fraction at hand. And where a cell starts by merging its floors, as into a key to hash, storing
 * that saves both stores and the wait for it in the cell's own loop.
 */
final class FloorTracking {
  /** More would lengthen each misprediction by more than it saves. */
  private static final int MOST_OPENING = 15;

  private final Rates rates;
  private final Map<Value, Value> fractionOfFloor = new HashMap<>();
  private final Set<Value> done = new HashSet<>();

  /** For the cells among one block's tasks. */
  FloorTracking(List<Task> tasks, Rates rates) {
    this.rates = rates;
    for (Task task : tasks) {
      if (task instanceof Task.Compute(Value value) && Idioms.isRemainderOf(Op.FLOOR, value)) {
        fractionOfFloor.put(value.operand(1), value);
      }
    }
  }

  Action.Tracked of(Task.Coherent cell, List<Value> floors, Space runs) {
    List<Value> fractions =
        floors.stream().map(fractionOfFloor::get).filter(Objects::nonNull).toList();
    List<Value> opening = opening(cell, floors);
    done.addAll(fractions);
    done.addAll(opening);
    return new Action.Tracked(runs, floors, fractions, opening);
  }

  /** Whether a tracking stage has taken the task over. */
  boolean hasDone(Task task) {
    return task instanceof Task.Compute(Value value) && done.contains(value);
  }

  /** The start of a cell's work, up to where the fewest values are left to hand on. */
  private List<Value> opening(Task.Coherent cell, List<Value> floors) {
    List<Task> body = TaskOrder.of(cell.body(), cell.gives(), rates);
    List<Value> start = new ArrayList<>();
    List<Value> best = List.of();
    long fewest = floors.size();
    while (start.size() < Math.min(body.size(), MOST_OPENING)
        && body.get(start.size()) instanceof Task.Compute(Value value)
        && !CostModel.isLaneByLane(value)) {
      start.add(value);
      long handedOn =
          TaskBuilder.inputs(body.subList(start.size(), body.size()), cell.gives()).stream()
              .filter(input -> !rates.rate(input).isUniform())
              .count();
      if (handedOn < fewest) {
        fewest = handedOn;
        best = List.copyOf(start);
      }
    }
    return best;
  }
}

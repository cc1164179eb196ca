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
 * Chooses extra work for the stage that finds where a coherent group's cells change. That stage
 * tests whether {@code x - floor} is still from 0 to 1, so it gets each coordinate's fraction for
 * nothing. And if the group starts by merging its floors, as into one key to hash, the stage does
 * that prologue too, and stores one value in place of several.
 */
final class FloorTracking {
  /**
   * The most operations in a prologue. More would lengthen each branch misprediction by more than
   * they save.
   */
  private static final int LONGEST_PROLOGUE = 15;

  private final Rates rates;
  private final Map<Value, Value> fractionOfFloor = new HashMap<>();
  private final Set<Value> done = new HashSet<>();

  /** For the groups among one block's tasks. */
  FloorTracking(List<Task> tasks, Rates rates) {
    this.rates = rates;
    for (Task task : tasks) {
      if (task instanceof Task.Compute(Value value) && Idioms.isRemainderOf(Op.FLOOR, value)) {
        fractionOfFloor.put(value.operand(1), value);
      }
    }
  }

  Action.Tracked of(Task.Coherent group, List<Value> floors, Space runs) {
    List<Value> fractions =
        floors.stream().map(fractionOfFloor::get).filter(Objects::nonNull).toList();
    List<Value> prologue = prologue(group, floors);
    done.addAll(fractions);
    done.addAll(prologue);
    return new Action.Tracked(runs, floors, fractions, prologue);
  }

  /** Whether a tracking stage has taken the task over. */
  boolean hasDone(Task task) {
    return task instanceof Task.Compute(Value value) && done.contains(value);
  }

  /** The start of a group's work, up to where the fewest values are left to hand on. */
  private List<Value> prologue(Task.Coherent group, List<Value> floors) {
    List<Task> body = TaskOrder.of(group.body(), group.gives(), rates);
    List<Value> start = new ArrayList<>();
    List<Value> best = List.of();
    long fewest = floors.size();
    while (start.size() < Math.min(body.size(), LONGEST_PROLOGUE)
        && body.get(start.size()) instanceof Task.Compute(Value value)
        && !CostModel.isLaneByLane(value)) {
      start.add(value);
      long handedOn =
          TaskBuilder.inputs(body.subList(start.size(), body.size()), group.gives()).stream()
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

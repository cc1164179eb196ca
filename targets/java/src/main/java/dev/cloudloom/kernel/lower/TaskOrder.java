package dev.cloudloom.kernel.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Orders the tasks of one block so that few values have to be stored. Loops, branches, groups and
 * lane-by-lane work each end a stage, and what is computed before one but read after it goes
 * through memory.
 */
final class TaskOrder {
  /** How far work is put off in the hope of more lane-by-lane work to do in the same loop. */
  private static final int MOST_WAITING = 64;

  /** On a path, the end of a stage counts for more than any number of plain values. */
  private static final long STAGE_END = 1L << 32;

  private final Rates rates;
  private final Map<Value, Task> givers = new HashMap<>();

  /** The longest path to a task, which is known by the first value that it gives. */
  private final Map<Value, Long> depths = new HashMap<>();

  private TaskOrder(List<Task> tasks, Rates rates) {
    this.rates = rates;
    tasks.forEach(task -> task.gives().forEach(value -> givers.put(value, task)));
  }

  static List<Task> of(List<Task> tasks, List<Value> wanted, Rates rates) {
    TaskOrder order = new TaskOrder(tasks, rates);
    return order.batched(order.deepestFirst(wanted));
  }

  /** Depth first, so that a task's cheap operands are computed after its costly ones. */
  private List<Task> deepestFirst(List<Value> wanted) {
    List<Value> roots = heads(wanted);
    for (Value head : Walk.values(roots, _ -> true, this::needs)) {
      long deepest = needs(head).stream().mapToLong(this::depth).max().orElse(0);
      Task task = task(head);
      depths.put(
          head, deepest + (task instanceof Task.Compute && !isLaneByLane(task) ? 1 : STAGE_END));
    }
    return Walk.values(sorted(roots), _ -> true, head -> sorted(needs(head))).stream()
        .map(this::task)
        .toList();
  }

  private List<Value> sorted(List<Value> heads) {
    return heads.stream().sorted(Comparator.comparingLong(this::depth).reversed()).toList();
  }

  private long depth(Value head) {
    return depths.getOrDefault(head, 0L);
  }

  private Task task(Value value) {
    return requireNonNull(givers.get(value));
  }

  private List<Value> needs(Value head) {
    return heads(task(head).reads());
  }

  private List<Value> heads(List<Value> values) {
    return values.stream()
        .filter(givers::containsKey)
        .map(value -> task(value).gives().getFirst())
        .toList();
  }

  /** Puts independent lane-by-lane tasks, such as the four texels of a sample, side by side. */
  private List<Task> batched(List<Task> tasks) {
    List<Task> ordered = new ArrayList<>();
    List<Task> batch = new ArrayList<>();
    List<Task> waiting = new ArrayList<>();
    Set<Value> late = new HashSet<>();
    for (Task task : tasks) {
      boolean waits = task.reads().stream().anyMatch(late::contains);
      if (!(task instanceof Task.Compute)
          || (waits && isLaneByLane(task))
          || batch.size() + waiting.size() > MOST_WAITING) {
        ordered.addAll(batch);
        ordered.addAll(waiting);
        batch.clear();
        waiting.clear();
        late.clear();
        waits = false;
      }
      if (waits || isLaneByLane(task)) {
        late.addAll(task.gives());
      }
      (isLaneByLane(task) ? batch : waits ? waiting : ordered).add(task);
    }
    ordered.addAll(batch);
    ordered.addAll(waiting);
    return ordered;
  }

  private boolean isLaneByLane(Task task) {
    return task instanceof Task.Compute(Value value)
        && CostModel.isLaneByLane(value)
        && !rates.rate(value).isUniform();
  }
}

package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds work that depends on the pixel only through <em>steps</em>: coordinates that have been
 * rounded. A noise cell's hashes, a magnified texel and all of a pixelated picture are such work,
 * and neighbouring vectors of lanes mostly repeat it.
 *
 * <p>Work on the same steps becomes one {@link Task.Cell}, which is computed only for vectors whose
 * inputs differ from those of the vector before. The choice affects speed alone: whatever a cell
 * reads is compared at run time.
 */
final class Cells {
  private static final int MOST_STEPS = 4;

  /** Stands for the steps of work that changes smoothly, or has too many to repeat often. */
  private static final Set<Value> SMOOTH = Set.of();

  private final Rates rates;
  private final Set<Value> spent;
  private final Map<Value, Set<Value>> steps = new HashMap<>();

  /** For each value, the cell of all its readers; or {@link #SMOOTH} if they are not in one. */
  private final Map<Value, Set<Value>> readers = new HashMap<>();

  private Cells(Rates rates, Set<Value> spent) {
    this.rates = rates;
    this.spent = spent;
  }

  /**
   * The same work with some of it grouped, in no particular order.
   *
   * @param spent the inputs of enclosing cells, which no longer repeat
   * @param hoisted whether a value is computed for columns or rows rather than for each lane
   */
  static List<Task> group(
      List<Task> tasks,
      List<Value> wanted,
      Rates rates,
      Set<Value> spent,
      Predicate<Value> hoisted) {
    Cells cells = new Cells(rates, spent);
    List<Set<Value>> found = tasks.stream().map(cells::findSteps).toList();
    wanted.forEach(value -> cells.readers.put(value, SMOOTH));
    Map<Set<Value>, List<Task>> groups = new LinkedHashMap<>();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      Task task = tasks.get(i);
      Set<Value> cell = cells.place(task, found.get(i), hoisted);
      groups.computeIfAbsent(cell, _ -> new ArrayList<>()).add(task);
      for (Value read : task.reads()) {
        cells.readers.merge(read, cell, (a, b) -> a.equals(b) ? a : SMOOTH);
      }
    }
    List<Task> grouped = new ArrayList<>();
    groups.forEach((cell, body) -> grouped.addAll(cells.ifWorthwhile(cell, body.reversed())));
    return grouped;
  }

  private Set<Value> findSteps(Task task) {
    if (!Tasks.varies(task, rates)) {
      return SMOOTH;
    }
    Set<Value> all = new HashSet<>();
    for (Value read : task.reads()) {
      if (!rates.rate(read).isUniform()) {
        Set<Value> own = steps.getOrDefault(read, isStep(read) ? Set.of(read) : SMOOTH);
        all.addAll(own);
        if (own.isEmpty() || all.size() > MOST_STEPS) {
          return SMOOTH;
        }
      }
    }
    task.gives().forEach(value -> steps.put(value, all));
    return all;
  }

  private boolean isStep(Value value) {
    boolean rounds =
        value.is(Op.FLOOR)
            || value.is(Op.ROUND)
            || (value.is(Op.TO_INT) && value.operand(0).type().equals(Type.FLOAT));
    // A pixel's own column and row never repeat.
    return rounds && !spent.contains(value) && !(value.operand(0).expr() instanceof Expr.Input);
  }

  /**
   * A task joins the cell that all its readers are in, or else that of its own steps. So a cell
   * reads only from cells with fewer steps, and they form no cycle.
   */
  private Set<Value> place(Task task, Set<Value> own, Predicate<Value> hoisted) {
    if (own.isEmpty()) {
      return SMOOTH;
    }
    Set<Set<Value>> cells = new HashSet<>();
    task.gives().forEach(value -> cells.add(readers.getOrDefault(value, SMOOTH)));
    if (cells.size() == 1 && !cells.contains(SMOOTH)) {
      return cells.iterator().next();
    }
    return task.gives().stream().anyMatch(hoisted) ? SMOOTH : own;
  }

  private List<Task> ifWorthwhile(Set<Value> cell, List<Task> body) {
    if (cell.isEmpty()) {
      return body;
    }
    List<Value> reads = Tasks.inputs(body, List.of());
    List<Value> gives =
        body.stream()
            .flatMap(task -> task.gives().stream())
            .filter(value -> !cell.equals(readers.get(value)))
            .toList();
    long keys = reads.stream().filter(read -> !rates.rate(read).isUniform()).count();
    long cost = Tasks.cost(body, rates);
    long overhead = 8 + 4 * keys + 3L * gives.size();
    return cost > overhead ? List.of(new Task.Cell(body, reads, gives, cost)) : body;
  }
}

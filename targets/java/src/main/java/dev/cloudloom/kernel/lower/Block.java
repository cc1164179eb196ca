package dev.cloudloom.kernel.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Runs;
import dev.cloudloom.kernel.plan.Action.Stage;
import dev.cloudloom.kernel.plan.Action.Write;
import dev.cloudloom.kernel.plan.Place;
import dev.cloudloom.kernel.plan.Place.Slot;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A list of actions in the making. It gathers straight-line work, a queue for each space, and cuts
 * that into stages when something else has to come next.
 */
final class Block {
  /**
   * The most Vector API calls in a stage, besides its loads and stores. C2 takes more than linear
   * time over a method, and boxes vectors once it has too many nodes.
   */
  private static final int MOST_CALLS = Integer.getInteger("calls", 96);

  private final Homes homes;
  private final Space space;
  private final List<Action> actions = new ArrayList<>();

  /** No queue reads from one after it. */
  private final SequencedMap<Space, Queue> queues = new LinkedHashMap<>();

  private static final class Queue {
    final Set<Value> values = new LinkedHashSet<>();
    final List<Write> writes = new ArrayList<>();
    @Nullable Runs runs;
  }

  /** A block whose work is on scalars, on columns and rows if it is a tile's, and on its lanes. */
  Block(Homes homes, Space space) {
    this.homes = homes;
    this.space = space;
    for (Space each : List.of(Space.UNIFORM, Space.COLUMNS, Space.ROWS, space)) {
      queues.put(each, new Queue());
    }
  }

  Space space() {
    return space;
  }

  void compute(Space in, Value value) {
    queue(in).values.add(value);
  }

  /** Copies a value, lane for lane of a space, after all else that is queued for that space. */
  void write(Space in, Value value, Place place) {
    queue(in).writes.add(new Write(value, place));
  }

  /** Has the queued work find the runs of some keys as it goes. */
  void findRuns(Runs runs) {
    queue(space).runs = runs;
    flush();
  }

  /** Slots that hold values for each lane of a space, copied there if they are elsewhere. */
  List<Slot> slots(Space in, List<Value> values) {
    Map<Value, Slot> copies = new HashMap<>();
    for (Value value : values) {
      boolean queuedElsewhere = queues.values().stream().anyMatch(q -> q.values.contains(value));
      boolean there =
          queue(in).values.contains(value) || (!queuedElsewhere && homes.isIn(value, in));
      if (!there && !copies.containsKey(value)) {
        Slot copy = homes.slot(in, value);
        copies.put(value, copy);
        write(in, value, copy);
      }
    }
    flush();
    return values.stream()
        .map(value -> copies.containsKey(value) ? copies.get(value) : (Slot) homes.place(value))
        .toList();
  }

  /** Where a value is, once what is queued has been done. */
  Place place(Value value) {
    flush();
    return homes.place(value);
  }

  /**
   * Adds a stage that takes its lanes one at a time.
   *
   * @param onLanes its operands that are not scalars; it computes none of them itself
   */
  void laneByLane(Space in, List<Value> values, List<Value> onLanes) {
    List<Slot> slots = slots(in, onLanes);
    SequencedMap<Value, Place> inputs = new LinkedHashMap<>();
    for (int i = 0; i < slots.size(); i++) {
      inputs.put(onLanes.get(i), slots.get(i));
    }
    addStage(new Stage(in, true, values, inputs, new LinkedHashMap<>(), List.of(), null));
  }

  void add(Action action) {
    flush();
    actions.add(action);
  }

  List<Action> finish() {
    flush();
    return List.copyOf(actions);
  }

  private Queue queue(Space in) {
    return requireNonNull(queues.get(in), in::name);
  }

  void flush() {
    for (Map.Entry<Space, Queue> entry : queues.entrySet()) {
      Queue queue = entry.getValue();
      if (!queue.values.isEmpty() || !queue.writes.isEmpty() || queue.runs != null) {
        entry.setValue(new Queue());
        cut(entry.getKey(), queue);
      }
    }
  }

  private void cut(Space in, Queue queue) {
    List<Value> values = List.copyOf(queue.values);
    Map<Value, Integer> lastRead = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      for (Value operand : values.get(i).operands()) {
        lastRead.put(operand, i);
      }
    }
    int start = 0;
    for (int end; (end = stageEnd(values, start, lastRead)) < values.size(); start = end) {
      addStage(in, values.subList(start, end), List.of(), null);
    }
    List<Value> rest = values.subList(start, values.size());
    List<Write> writes = queue.writes;
    if (writes.size() <= MOST_CALLS / 2) {
      addStage(in, rest, writes, queue.runs);
      return;
    }
    // Too many writes for one stage. They must act as if at once, so each goes by way of a copy.
    addStage(in, rest, List.of(), queue.runs);
    List<Place> copies = writes.stream().map(write -> homes.fresh(in, write.value())).toList();
    for (boolean copied : new boolean[] {false, true}) {
      for (int from = 0; from < writes.size(); from += MOST_CALLS / 2) {
        SequencedMap<Value, Place> inputs = new LinkedHashMap<>();
        List<Write> some = new ArrayList<>();
        for (int i = from; i < Math.min(writes.size(), from + MOST_CALLS / 2); i++) {
          Write write = writes.get(i);
          some.add(copied ? write : new Write(write.value(), copies.get(i)));
          inputs.put(write.value(), copied ? copies.get(i) : homes.place(write.value()));
        }
        addStage(new Stage(in, false, List.of(), inputs, new LinkedHashMap<>(), some, null));
      }
    }
  }

  /** In the later half of what would fit, the place that the fewest values are read across. */
  private static int stageEnd(List<Value> values, int start, Map<Value, Integer> lastRead) {
    Map<Integer, Integer> ending = new HashMap<>();
    int best = start;
    int fewest = Integer.MAX_VALUE;
    int crossing = 0;
    int calls = 0;
    for (int i = start; i < values.size(); i++) {
      calls += Math.max(1, Prices.calls(values.get(i)));
      if (calls > MOST_CALLS) {
        return best;
      }
      int last = lastRead.getOrDefault(values.get(i), i);
      if (last > i) {
        crossing++;
        ending.merge(last, 1, Integer::sum);
      }
      crossing -= ending.getOrDefault(i, 0);
      if (calls >= MOST_CALLS / 2 && crossing <= fewest) {
        fewest = crossing;
        best = i + 1;
      }
    }
    return values.size();
  }

  private void addStage(Space in, List<Value> values, List<Write> writes, @Nullable Runs runs) {
    addStage(
        new Stage(in, false, values, new LinkedHashMap<>(), new LinkedHashMap<>(), writes, runs));
  }

  /** Adds a stage, after finding those of its inputs that it does not list yet. */
  private void addStage(Stage stage) {
    List<Value> reads = new ArrayList<>();
    stage.values().forEach(value -> reads.addAll(value.operands()));
    stage.writes().forEach(write -> reads.add(write.value()));
    if (stage.runs() != null) {
      reads.addAll(stage.runs().keys());
    }
    reads.removeIf(new HashSet<>(stage.values())::contains);
    reads.forEach(read -> stage.inputs().computeIfAbsent(read, homes::place));
    homes.add(stage);
    actions.add(stage);
  }
}

package dev.cloudloom.kernel.lower;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Runs;
import dev.cloudloom.kernel.plan.Action.Stage;
import dev.cloudloom.kernel.plan.Action.Write;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.Collections;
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
final class StageBuilder {
  private static final int MOST_WRITES = 48;
  private static final int MOST_BESIDE_TRACKING = 10;

  private final ValueLocations locations;
  private final Space space;
  private final boolean large;
  private final List<Action> actions = new ArrayList<>();

  /** No queue reads from one after it. */
  private final SequencedMap<Space, Queue> queues = new LinkedHashMap<>();

  private static final class Queue {
    final Set<Value> values = new LinkedHashSet<>();
    final List<Write> writes = new ArrayList<>();
    @Nullable Runs runs;
  }

  /**
   * A block whose work is on scalars, on columns and rows if it is a tile's, and on its lanes.
   *
   * @param large whether the program is so large that stages must be few
   */
  StageBuilder(ValueLocations locations, Space space, boolean large) {
    this.large = large;
    this.locations = locations;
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
  void write(Space in, Value value, Location place) {
    queue(in).writes.add(new Write(value, place));
  }

  /** Whether some keys are floors that are still queued, and that nothing queued reads. */
  boolean canTrack(List<Value> keys) {
    Queue queue = queue(space);
    return keys.stream().allMatch(key -> key.is(Op.FLOOR) && queue.values.contains(key))
        && queue.values.stream().allMatch(value -> Collections.disjoint(value.operands(), keys))
        && queue.writes.stream().noneMatch(write -> keys.contains(write.value()));
  }

  /** Has the queued work find runs as it goes. */
  void findRuns(Runs runs) {
    Queue queue = queue(space);
    if (runs instanceof Action.Tracked tracked) {
      tracked.floors().forEach(queue.values::remove);
    }
    queue.runs = runs;
    flush();
  }

  /** Slots that hold values for each lane of a space, copied there if they are elsewhere. */
  List<Slot> slots(Space in, List<Value> values) {
    Map<Value, Slot> copies = new HashMap<>();
    for (Value value : values) {
      boolean queuedElsewhere = queues.values().stream().anyMatch(q -> q.values.contains(value));
      boolean there =
          queue(in).values.contains(value) || (!queuedElsewhere && locations.isIn(value, in));
      if (!there && !copies.containsKey(value)) {
        Slot copy = locations.slot(in, value);
        copies.put(value, copy);
        write(in, value, copy);
      }
    }
    flush();
    return values.stream()
        .map(value -> copies.containsKey(value) ? copies.get(value) : (Slot) locations.place(value))
        .toList();
  }

  /** Where a value is, once what is queued has been done. */
  Location place(Value value) {
    flush();
    return locations.place(value);
  }

  /**
   * Adds a stage that takes its lanes one at a time.
   *
   * @param onLanes its operands that are not scalars; it computes none of them itself
   */
  void laneByLane(Space in, List<Value> values, List<Value> onLanes) {
    List<Slot> slots = slots(in, onLanes);
    SequencedMap<Value, Location> inputs = new LinkedHashMap<>();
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
    boolean hot = !large && in.equals(space) && !in.equals(Space.UNIFORM);
    List<Value> values = List.copyOf(queue.values);
    // Tracking branches, and other work in its loop would lengthen each misprediction.
    int own = values.size();
    while (queue.runs instanceof Action.Tracked
        && own > 0
        && queue.runs.reads().contains(values.get(own - 1))) {
      own--;
    }
    List<List<Value>> pieces = StagePartitioner.of(values.subList(0, own), hot);
    boolean alone =
        queue.runs instanceof Action.Tracked && pieces.getLast().size() > MOST_BESIDE_TRACKING;
    List<Value> rest = new ArrayList<>(alone ? List.of() : pieces.removeLast());
    rest.addAll(values.subList(own, values.size()));
    pieces.forEach(piece -> addStage(in, piece, List.of(), null));
    List<Write> writes = queue.writes;
    if (writes.size() <= MOST_WRITES) {
      addStage(in, rest, writes, queue.runs);
      return;
    }
    // Too many writes for one stage. They must act as if at once, so each goes by way of a copy.
    if (!rest.isEmpty()) {
      addStage(in, rest, List.of(), null);
    }
    List<Location> copies =
        writes.stream().map(write -> locations.fresh(in, write.value())).toList();
    for (boolean copied : new boolean[] {false, true}) {
      for (int from = 0; from < writes.size(); from += MOST_WRITES) {
        SequencedMap<Value, Location> inputs = new LinkedHashMap<>();
        List<Write> some = new ArrayList<>();
        for (int i = from; i < Math.min(writes.size(), from + MOST_WRITES); i++) {
          Write write = writes.get(i);
          some.add(copied ? write : new Write(write.value(), copies.get(i)));
          inputs.put(write.value(), copied ? copies.get(i) : locations.place(write.value()));
        }
        addStage(new Stage(in, false, List.of(), inputs, new LinkedHashMap<>(), some, null));
      }
    }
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
      reads.addAll(stage.runs().reads());
    }
    reads.removeIf(new HashSet<>(stage.values())::contains);
    reads.forEach(read -> stage.inputs().computeIfAbsent(read, locations::place));
    locations.add(stage);
    actions.add(stage);
  }
}

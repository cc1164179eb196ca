package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.CostModel;
import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Move;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.SlotAllocation;
import dev.cloudloom.kernel.plan.Space;
import dev.cloudloom.kernel.plan.StagePattern;
import dev.cloudloom.kernel.plan.VariableNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Decides which lanes each task runs on, and spells out what moves between them. */
final class Planner {
  /**
   * Beyond this many values, stages are as few as can be rather than as fast: each is a method, and
   * a class has room for only so many.
   */
  private static final int LARGE = 30_000;

  private final Rates rates;
  private final VariableNames hints;
  private final ValueLocations locations;
  private final boolean large;
  private final List<Space> spaces = new ArrayList<>();
  private Set<Value> groupKeys = Set.of();

  /** Whether neighbouring lanes are near each other, as pixels are and entries need not be. */
  private final boolean coherent;

  Planner(List<Value> roots, boolean coherent) {
    this.coherent = coherent;
    rates = Rates.of(roots);
    hints = new VariableNames(roots);
    locations = new ValueLocations(hints);
    large = Walk.values(roots).size() > LARGE;
  }

  Rates rates() {
    return rates;
  }

  ValueLocations locations() {
    return locations;
  }

  /** Computes the values that all lanes share. */
  List<Action> frame(TaskBuilder tasks, List<Value> ahead) {
    List<Action> frame = block(Space.UNIFORM, tasks.of(ahead, _ -> false), ahead).finish();
    ahead.forEach(locations::place);
    locations.endFrame();
    return frame;
  }

  /**
   * Allocates the slots, once all the work has been planned.
   *
   * @param before the slots that the caller fills, as it reads those of {@code after}
   */
  Plan finish(
      KernelIr ir, List<Action> frame, List<Slot> before, List<Action> tile, List<Slot> after) {
    Ranges ranges = Ranges.of(ir.roots());
    List<List<StagePattern>> twins = StagePattern.twins(tile, ranges);
    SlotAllocation scratch = new SlotAllocation(before, tile, after, twins);
    return new Plan(ir, frame, tile, locations.fields(), spaces, twins, scratch, ranges, hints);
  }

  /** A block with no work yet. */
  StageBuilder emptyBlock(Space space) {
    return new StageBuilder(locations, space, large);
  }

  /** A block that computes what is wanted. Its last work is still queued. */
  StageBuilder block(Space space, List<Task> tasks, List<Value> wanted) {
    StageBuilder block = emptyBlock(space);
    List<Task> grouped =
        large || !coherent || space.kind() == Space.Kind.CELLS
            ? tasks
            : CoherentWork.group(tasks, wanted, rates, groupKeys, value -> space(value, block));
    List<Value> batch = new ArrayList<>();
    FloorTracking tracking = new FloorTracking(grouped, rates);
    for (Task task : TaskOrder.of(grouped, wanted, rates)) {
      if (tracking.hasDone(task)) {
        continue;
      }
      boolean laneByLane =
          task instanceof Task.Compute(Value value)
              && varies(value)
              && CostModel.isLaneByLane(value)
              && !isExactSine(value);
      if (!laneByLane || !joins(task.gives().getFirst(), batch, block)) {
        laneByLane(batch, block);
      }
      switch (task) {
        case Task.Compute(Value value) when laneByLane -> batch.add(value);
        case Task.Compute(Value value) when Quads.isDerivative(value) -> difference(value, block);
        case Task.Compute(Value value) when isExactSine(value) -> exactSine(value, block);
        case Task.Compute(Value value) -> block.compute(space(value, block), value);
        case Task.Side side -> side(side, block);
        case Task.Loop loop -> new LoopPlanner(this, locations, hints).lower(loop, block);
        case Task.Call call -> new CallPlanner(this, locations).lower(call, block);
        case Task.Coherent coherent -> coherent(coherent, tracking, block);
      }
    }
    laneByLane(batch, block);
    return block;
  }

  boolean varies(Value value) {
    return !rates.rate(value).isUniform();
  }

  List<Value> varying(List<Value> values) {
    return values.stream().filter(this::varies).distinct().toList();
  }

  /** Columns and rows exist only in a whole tile. */
  Space space(Value value, StageBuilder block) {
    boolean whole = block.space().equals(Space.TILE);
    return switch (rates.rate(value)) {
      case CONSTANT, FRAME -> Space.UNIFORM;
      case COLUMN -> whole ? Space.COLUMNS : block.space();
      case ROW -> whole ? Space.ROWS : block.space();
      case PIXEL -> block.space();
    };
  }

  private boolean isOnAllLanes(Value value, StageBuilder block) {
    return varies(value) && space(value, block).equals(block.space());
  }

  Space newSpace(Space.Kind kind, Space parent, Value namesake, Object... settings) {
    spaces.add(new Space(kind, parent, hints.subject(namesake), List.of(settings)));
    return spaces.getLast();
  }

  private boolean joins(Value value, List<Value> batch, StageBuilder block) {
    return !batch.isEmpty()
        && batch.size() < 8
        && space(value, block).equals(space(batch.getFirst(), block))
        && value.operands().stream().noneMatch(batch::contains);
  }

  private void laneByLane(List<Value> batch, StageBuilder block) {
    if (!batch.isEmpty()) {
      List<Value> operands = batch.stream().flatMap(value -> value.operands().stream()).toList();
      block.laneByLane(space(batch.getFirst(), block), List.copyOf(batch), varying(operands));
      batch.clear();
    }
  }

  /** The schedule and {@link CoherentWork} keep a derivative where the lanes are a whole tile's. */
  private void difference(Value derivative, StageBuilder block) {
    Slot operand = block.slots(Space.TILE, derivative.operands()).getFirst();
    Slot result = locations.slot(Space.TILE, derivative);
    locations.put(derivative, result);
    block.add(new Action.Difference(operand, result, derivative.is(Op.DDX)));
  }

  private boolean isExactSine(Value value) {
    return (value.is(Op.SIN) || value.is(Op.COS)) && varies(value);
  }

  private void exactSine(Value sine, StageBuilder block) {
    Space space = space(sine, block);
    Slot angle = block.slots(space, sine.operands()).getFirst();
    Slot result = locations.slot(space, sine);
    locations.put(sine, result);
    block.add(new Action.ExactSine(angle, result, sine.is(Op.COS)));
  }

  private void coherent(Task.Coherent coherent, FloorTracking tracking, StageBuilder block) {
    List<Value> keys = varying(coherent.reads());
    boolean banded = keys.stream().noneMatch(key -> isOnAllLanes(key, block));
    Space runs =
        newSpace(banded ? Space.Kind.BANDS : Space.Kind.RUNS, block.space(), keys.getLast());
    List<Task> body = new ArrayList<>(coherent.body());
    if (banded) {
      List<Value> rowKeys =
          keys.stream().filter(key -> space(key, block).equals(Space.ROWS)).toList();
      block.add(new Action.FindBands(runs, block.slots(Space.ROWS, rowKeys)));
    } else if (block.canTrack(keys)) {
      block.findRuns(tracking.of(coherent, keys, runs));
      body.removeIf(tracking::hasDone);
    } else {
      block.findRuns(new Action.Compared(runs, keys));
    }
    Set<Value> outer = groupKeys;
    groupKeys = new HashSet<>(keys);
    block(runs, body, coherent.gives()).finish().forEach(block::add);
    groupKeys = outer;
  }

  /** Lanes that a side skips are left with stale values, which the choice after it passes over. */
  private void side(Task.Side side, StageBuilder block) {
    Value condition = side.condition();
    List<Value> inputs = varying(side.inputs());
    List<Value> outputs = varying(side.gives());
    Supplier<List<Action>> inPlace = () -> block(block.space(), side.body(), side.gives()).finish();
    if (!varies(condition)) {
      block.add(new Action.Guard(block.place(condition), side.wanted(), inPlace.get()));
      return;
    }
    Slot test = block.slots(space(condition, block), List.of(condition)).getFirst();
    long packing = CostModel.packing(inputs.size() + outputs.size());
    if (side.cost() < packing || !isOnAllLanes(condition, block)) {
      block.add(new Action.Guard(test, side.wanted(), inPlace.get()));
      return;
    }
    Space taken = newSpace(Space.Kind.TAKEN, block.space(), side.gives().getLast());
    List<Move> in = new ArrayList<>();
    List<Slot> sources = block.slots(block.space(), inputs);
    for (int i = 0; i < inputs.size(); i++) {
      in.add(new Move(sources.get(i), locations.slot(taken, inputs.get(i))));
    }
    Runnable restore = locations.move(inputs, in.stream().map(Move::to).toList());
    StageBuilder body = block(taken, side.body(), side.gives());
    List<Slot> results = body.slots(taken, outputs);
    restore.run();
    List<Move> out = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      out.add(leave(outputs.get(i), results.get(i)));
    }
    block.add(new Action.Pack(taken, test, side.wanted(), in, body.finish(), out));
  }

  /** Moves a value from a packed space to its parent, where it is found from now on. */
  Move leave(Value value, Slot packed) {
    Slot unpacked = locations.slot(packed.space().parent(), value);
    locations.put(value, unpacked);
    return new Move(packed, unpacked);
  }
}

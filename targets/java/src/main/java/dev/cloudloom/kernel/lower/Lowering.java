package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.skip.GuardCostlyWork;
import dev.cloudloom.compiler.program.Query;
import dev.cloudloom.kernel.flat.FlatTiles;
import dev.cloudloom.kernel.flat.Outputs;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Action.Move;
import dev.cloudloom.kernel.plan.Hints;
import dev.cloudloom.kernel.plan.Pattern;
import dev.cloudloom.kernel.plan.Place;
import dev.cloudloom.kernel.plan.Place.Slot;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.QueryPlan;
import dev.cloudloom.kernel.plan.Scratch;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Decides which lanes each task runs on, and spells out what moves between them. */
public final class Lowering {
  /** What packing costs, in vector instructions: for a branch, and for each value that moves. */
  private static final int PACKING = 60;

  private static final int PACKING_A_VALUE = 20;

  /**
   * Beyond this many values, stages are as few as can be rather than as fast: each is a method, and
   * a class has room for only so many.
   */
  private static final int LARGE = 30_000;

  private final Rates rates;
  private final Hints hints;
  private final Homes homes;
  private final boolean large;
  private final List<Space> spaces = new ArrayList<>();
  private Set<Value> cellKeys = Set.of();

  private Lowering(List<Value> roots) {
    rates = Rates.of(roots);
    hints = new Hints(roots);
    homes = new Homes(hints);
    large = Walk.values(roots).size() > LARGE;
  }

  /** The plan for a pixel's red, green, blue and alpha, as the kernel pipeline leaves them. */
  public static Plan of(List<Value> rgba) {
    Outputs legal = Legalise.apply(FlatTiles.outputs(rgba));
    // Only now, since legalising puts choices of its own around loops.
    Outputs outputs = legal.with(GuardCostlyWork.IN_KERNEL.apply(legal.roots()));
    return new Lowering(outputs.roots()).plan(outputs);
  }

  /** The plan for a query's components, as the kernel pipeline leaves them. */
  public static QueryPlan of(Query query, List<Value> roots) {
    Lowering lowering = new Lowering(roots);
    Block block =
        lowering.block(
            Space.UNIFORM, new Tasks(roots, lowering.rates).of(roots, _ -> false), roots);
    List<Place> results = new ArrayList<>();
    for (Value root : roots) {
      results.add(lowering.homes.field("result", root.type()));
      block.write(Space.UNIFORM, root, results.getLast());
    }
    List<Action> work = block.finish();
    Plan plan =
        new Plan(
            work,
            List.of(),
            lowering.homes.fields(),
            List.of(),
            List.of(),
            new Scratch(List.of(), List.of()),
            Ranges.of(roots),
            lowering.hints);
    return new QueryPlan(query, plan, results);
  }

  private Plan plan(Outputs outputs) {
    List<Value> roots = outputs.roots();
    Tasks tasks = new Tasks(roots, rates);

    List<Value> ahead = rates.frontier(roots, Rate::isUniform, FlatTiles.perTile(roots));
    List<Action> frame = block(Space.UNIFORM, tasks.of(ahead, _ -> false), ahead).finish();
    ahead.forEach(homes::place);
    homes.endFrame();

    Predicate<Value> ready = Set.copyOf(ahead)::contains;
    List<Value> pixel = outputs.pixel();
    Outputs.Fill fill = outputs.fill();
    List<Action> actions;
    if (fill == null) {
      actions = delivery(tasks.of(pixel, ready), pixel);
    } else {
      Block tile = block(Space.TILE, tasks.of(fill.roots(), ready), fill.roots());
      Place flat = tile.place(fill.flat());
      tile.add(new Action.Guard(flat, true, delivery(List.of(), fill.colour())));
      tile.add(new Action.Guard(flat, false, delivery(tasks.of(pixel, ready), pixel)));
      actions = tile.finish();
    }
    Ranges ranges = Ranges.of(roots);
    List<List<Pattern>> twins = Pattern.twins(actions, ranges);
    Scratch scratch = new Scratch(actions, twins);
    return new Plan(frame, actions, homes.fields(), spaces, twins, scratch, ranges, hints);
  }

  /** Does the tasks, then hands over a colour: red, green, blue, alpha and their packed form. */
  private List<Action> delivery(List<Task> tasks, List<Value> colour) {
    Block tile = block(Space.TILE, tasks, colour);
    tile.flush();
    Block forArgb = new Block(homes, Space.TILE, large);
    Block forRgba = new Block(homes, Space.TILE, large);
    Slot argb = forArgb.slots(Space.TILE, colour.subList(4, 5)).getFirst();
    List<Slot> channels = forRgba.slots(Space.TILE, colour.subList(0, 4));
    tile.add(new Action.Deliver(forArgb.finish(), argb, forRgba.finish(), channels));
    return tile.finish();
  }

  /** A block that computes what is wanted. Its last work is still queued. */
  Block block(Space space, List<Task> tasks, List<Value> wanted) {
    Block block = new Block(homes, space, large);
    List<Task> grouped =
        large ? tasks : Cells.group(tasks, wanted, rates, cellKeys, value -> space(value, block));
    List<Value> batch = new ArrayList<>();
    Tracking tracking = new Tracking(grouped, rates);
    for (Task task : Order.of(grouped, wanted, rates)) {
      if (tracking.hasDone(task)) {
        continue;
      }
      boolean laneByLane =
          task instanceof Task.Compute(Value value) && varies(value) && Prices.isLaneByLane(value);
      if (!laneByLane || !joins(task.gives().getFirst(), batch, block)) {
        laneByLane(batch, block);
      }
      switch (task) {
        case Task.Compute(Value value) when laneByLane -> batch.add(value);
        case Task.Compute(Value value) when Quads.isDerivative(value) -> difference(value, block);
        case Task.Compute(Value value) -> block.compute(space(value, block), value);
        case Task.Side side -> side(side, block);
        case Task.Loop loop -> new Loops(this, homes, hints).lower(loop, block);
        case Task.Cell cell -> cell(cell, tracking, block);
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
  Space space(Value value, Block block) {
    boolean whole = block.space().equals(Space.TILE);
    return switch (rates.rate(value)) {
      case CONSTANT, FRAME -> Space.UNIFORM;
      case COLUMN -> whole ? Space.COLUMNS : block.space();
      case ROW -> whole ? Space.ROWS : block.space();
      case PIXEL -> block.space();
    };
  }

  private boolean isOnAllLanes(Value value, Block block) {
    return varies(value) && space(value, block).equals(block.space());
  }

  Space newSpace(Space.Kind kind, Space parent, Value namesake) {
    spaces.add(new Space(kind, parent, hints.subject(namesake)));
    return spaces.getLast();
  }

  private boolean joins(Value value, List<Value> batch, Block block) {
    return !batch.isEmpty()
        && batch.size() < 8
        && space(value, block).equals(space(batch.getFirst(), block))
        && value.operands().stream().noneMatch(batch::contains);
  }

  private void laneByLane(List<Value> batch, Block block) {
    if (!batch.isEmpty()) {
      List<Value> operands = batch.stream().flatMap(value -> value.operands().stream()).toList();
      block.laneByLane(space(batch.getFirst(), block), List.copyOf(batch), varying(operands));
      batch.clear();
    }
  }

  /** The schedule and {@link Cells} keep a derivative where the lanes are a whole tile's. */
  private void difference(Value derivative, Block block) {
    Slot operand = block.slots(Space.TILE, derivative.operands()).getFirst();
    Slot result = homes.slot(Space.TILE, derivative);
    homes.put(derivative, result);
    block.add(new Action.Difference(operand, result, derivative.is(Op.DDX)));
  }

  private void cell(Task.Cell cell, Tracking tracking, Block block) {
    List<Value> keys = varying(cell.reads());
    boolean banded = keys.stream().noneMatch(key -> isOnAllLanes(key, block));
    Space runs =
        newSpace(banded ? Space.Kind.BANDS : Space.Kind.RUNS, block.space(), keys.getLast());
    List<Task> body = new ArrayList<>(cell.body());
    if (banded) {
      List<Value> rowKeys =
          keys.stream().filter(key -> space(key, block).equals(Space.ROWS)).toList();
      block.add(new Action.FindBands(runs, block.slots(Space.ROWS, rowKeys)));
    } else if (block.canTrack(keys)) {
      block.findRuns(tracking.of(cell, keys, runs));
      body.removeIf(tracking::hasDone);
    } else {
      block.findRuns(new Action.Compared(runs, keys));
    }
    Set<Value> outer = cellKeys;
    cellKeys = new HashSet<>(keys);
    block(runs, body, cell.gives()).finish().forEach(block::add);
    cellKeys = outer;
  }

  /** Lanes that a side skips are left with stale values, which the choice after it passes over. */
  private void side(Task.Side side, Block block) {
    Value condition = side.condition();
    List<Value> inputs = varying(side.inputs());
    List<Value> outputs = varying(side.gives());
    Supplier<List<Action>> inPlace = () -> block(block.space(), side.body(), side.gives()).finish();
    if (!varies(condition)) {
      block.add(new Action.Guard(block.place(condition), side.wanted(), inPlace.get()));
      return;
    }
    Slot test = block.slots(space(condition, block), List.of(condition)).getFirst();
    long packing = PACKING + (long) PACKING_A_VALUE * (inputs.size() + outputs.size());
    if (side.cost() < packing || !isOnAllLanes(condition, block)) {
      block.add(new Action.Guard(test, side.wanted(), inPlace.get()));
      return;
    }
    Space taken = newSpace(Space.Kind.TAKEN, block.space(), side.gives().getLast());
    List<Move> in = new ArrayList<>();
    List<Slot> sources = block.slots(block.space(), inputs);
    for (int i = 0; i < inputs.size(); i++) {
      in.add(new Move(sources.get(i), homes.slot(taken, inputs.get(i))));
    }
    Runnable restore = homes.move(inputs, in.stream().map(Move::to).toList());
    Block body = block(taken, side.body(), side.gives());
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
    Slot home = homes.slot(packed.space().parent(), value);
    homes.put(value, home);
    return new Move(packed, home);
  }
}

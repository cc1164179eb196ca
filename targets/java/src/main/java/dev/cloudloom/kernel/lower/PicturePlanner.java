package dev.cloudloom.kernel.lower;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Rate;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.kernel.flat.DetectFlatTiles;
import dev.cloudloom.kernel.flat.TileOutputs;
import dev.cloudloom.kernel.pass.KernelIr;
import dev.cloudloom.kernel.plan.Action;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.Space;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Plans a picture: the work for a frame, then that for a tile, which may be of one colour. */
public final class PicturePlanner {
  private PicturePlanner() {}

  /** The plan for a picture that has been through its pipeline. */
  public static Plan plan(KernelIr picture) {
    List<Value> roots = picture.roots();
    Planner planner = new Planner(roots, /* coherent= */ true);
    Rates rates = planner.rates();
    TileOutputs outputs = TileOutputs.of(roots);
    TaskBuilder tasks = new TaskBuilder(roots, rates);

    List<Value> ahead = rates.frontier(roots, Rate::isUniform, DetectFlatTiles.perTile(roots));
    List<Action> frame = planner.frame(tasks, ahead);

    Predicate<Value> ready = Set.copyOf(ahead)::contains;
    List<Value> pixel = outputs.pixel();
    TileOutputs.Fill fill = outputs.fill();
    List<Action> actions;
    if (fill == null) {
      actions = delivery(planner, tasks.of(pixel, ready), pixel);
    } else {
      StageBuilder tile = planner.block(Space.TILE, tasks.of(fill.roots(), ready), fill.roots());
      Location flat = tile.place(fill.flat());
      tile.add(new Action.Guard(flat, true, delivery(planner, List.of(), fill.colour())));
      tile.add(new Action.Guard(flat, false, delivery(planner, tasks.of(pixel, ready), pixel)));
      actions = tile.finish();
    }
    return planner.finish(picture, frame, List.of(Slot.COLUMN, Slot.ROW), actions, List.of());
  }

  /** Does the tasks, then hands over a colour: red, green, blue, alpha and their packed form. */
  private static List<Action> delivery(Planner planner, List<Task> tasks, List<Value> colour) {
    StageBuilder tile = planner.block(Space.TILE, tasks, colour);
    tile.flush();
    StageBuilder forArgb = planner.emptyBlock(Space.TILE);
    StageBuilder forRgba = planner.emptyBlock(Space.TILE);
    Slot argb = forArgb.slots(Space.TILE, colour.subList(4, 5)).getFirst();
    List<Slot> channels = forRgba.slots(Space.TILE, colour.subList(0, 4));
    tile.add(new Action.Deliver(forArgb.finish(), argb, forRgba.finish(), channels));
    return tile.finish();
  }
}

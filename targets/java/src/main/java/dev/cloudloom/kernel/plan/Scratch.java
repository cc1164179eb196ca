package dev.cloudloom.kernel.plan;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.kernel.plan.Action.Move;
import dev.cloudloom.kernel.plan.Place.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Numbers the slots of a thread's two scratch arrays. Slots that are never in use together share a
 * number, which keeps a tile's working set in the first-level cache.
 */
public final class Scratch {
  /** When a slot is in use, and then its number. */
  private static final class Life {
    final int first;
    int last;
    int number;

    Life(int first) {
      this.first = first;
    }
  }

  private final Map<Slot, Life> lives = new LinkedHashMap<>();
  private final int floatSlots;
  private final int intSlots;
  private Set<Slot> usedInLoop = new LinkedHashSet<>();
  private int now;

  public Scratch(List<Action> tile) {
    use(List.of(Slot.COLUMN, Slot.ROW));
    visit(tile);
    floatSlots = number(true);
    intSlots = number(false);
  }

  public int number(Slot slot) {
    return requireNonNull(lives.get(slot)).number;
  }

  public int floatSlots() {
    return floatSlots;
  }

  public int intSlots() {
    return intSlots;
  }

  private void visit(List<Action> actions) {
    for (Action action : actions) {
      switch (action) {
        case Action.Stage stage -> {
          List<Place> places = new ArrayList<>(stage.inputs().values());
          places.addAll(stage.outputs().values());
          stage.writes().forEach(write -> places.add(write.place()));
          if (stage.runs() instanceof Action.Tracked tracked) {
            tracked.floors().forEach(floor -> places.add(floor.place()));
          }
          use(places);
        }
        case Action.FindBands bands -> use(bands.keys());
        case Action.Guard guard -> {
          use(List.of(guard.condition()));
          visit(guard.body());
        }
        case Action.Pack pack -> {
          use(List.of(pack.condition()));
          pack.inputs().forEach(this::move);
          visit(pack.body());
          pack.outputs().forEach(this::move);
        }
        case Action.Repeat repeat -> loop(() -> visit(repeat.body()));
        case Action.March march -> {
          // Results fill up over many turns, so they are in use from before the first.
          use(march.results().stream().map(Move::to).toList());
          loop(
              () -> {
                visit(march.body());
                use(List.of(march.done()));
                march.results().forEach(this::move);
                use(march.kept());
              });
        }
        case Action.Deliver deliver -> {
          visit(deliver.forArgb());
          use(List.of(deliver.argb()));
          visit(deliver.forRgba());
          use(deliver.rgba());
        }
        case Action.Collect _ -> {}
      }
    }
  }

  /** What a loop uses from before it must last through all its turns. */
  private void loop(Runnable body) {
    int start = now;
    Set<Slot> outer = usedInLoop;
    usedInLoop = new LinkedHashSet<>();
    body.run();
    Set<Slot> used = usedInLoop;
    usedInLoop = outer;
    use(used.stream().filter(slot -> requireNonNull(lives.get(slot)).first <= start).toList());
  }

  private void move(Move move) {
    use(List.of(move.from(), move.to()));
  }

  private void use(Collection<? extends Place> places) {
    now++;
    for (Place place : places) {
      if (place instanceof Slot slot) {
        lives.computeIfAbsent(slot, _ -> new Life(now)).last = now;
        usedInLoop.add(slot);
      }
    }
  }

  /** A linear scan over one array's slots, which are in order of first use. */
  private int number(boolean floats) {
    PriorityQueue<Life> active = new PriorityQueue<>(Comparator.comparingInt(life -> life.last));
    PriorityQueue<Integer> free = new PriorityQueue<>();
    int count = 0;
    for (Map.Entry<Slot, Life> entry : lives.entrySet()) {
      if (entry.getKey().holdsFloats() == floats) {
        Life life = entry.getValue();
        while (!active.isEmpty() && active.element().last < life.first) {
          free.add(active.remove().number);
        }
        life.number = free.isEmpty() ? count++ : free.remove();
        active.add(life);
      }
    }
    return count;
  }
}

package dev.cloudloom.compiler.analysis;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.ValueMap;
import dev.cloudloom.compiler.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into statements. Each value goes to the deepest region that holds all its users,
 * which sinks work into the side of a choice that needs it; then it leaves every loop whose
 * variables it does not read. A choice becomes a branch only if a side has enough work to skip.
 * Derivatives stay out of branches.
 */
public final class Schedule {
  /** Keeps generated code shallow, and this algorithm linear, on long chains of choices. */
  private static final int MAX_DEPTH = 20;

  /** The top level, a loop's body, or one side of a choice. */
  private static final class Region {
    final @Nullable Region parent;
    final @Nullable Scope loop;
    final int depth;
    final List<Step> steps = new ArrayList<>();
    long cost;

    /** The choices in it that were too deep for regions of their own. */
    int flattened;

    /** The most work between one choice and the next, here or in a region inside. */
    long longestRun;

    boolean dissolved;

    Region(@Nullable Region parent, @Nullable Scope loop) {
      this.parent = parent;
      this.loop = loop;
      this.depth = parent == null ? 0 : parent.depth + 1;
    }

    Region outer() {
      return requireNonNull(parent);
    }
  }

  /**
   * Selects that can share a branch. A value's level is the most selects with a shared condition on
   * any path to it from a root, so selects of one level cannot depend on each other.
   */
  private record BranchKey(Region region, Value condition, int level) {}

  private record Choice(List<Value> selects, Region whenTrue, Region whenFalse) {}

  private final Region top = new Region(null, null);
  private final List<Region> regions = new ArrayList<>();
  private final Map<Value, Region> places = new ValueMap<>();
  private final Map<Value, Integer> levels = new ValueMap<>();
  private final Map<Value, Integer> conditionUses = new HashMap<>();
  private final Map<Value, Region> bodies = new HashMap<>();
  private final Map<BranchKey, Choice> choices = new HashMap<>();
  private final Map<Value, Choice> branches = new HashMap<>();

  private final SelectGroups groups = new SelectGroups();

  private Schedule() {}

  /**
   * The statements that compute the roots.
   *
   * @param given values that need no statement, as leaves never do
   * @param branchCost the least cost of one side of a choice that is worth a branch
   */
  public static List<Step> of(List<Value> roots, Predicate<Value> given, int branchCost) {
    Predicate<Value> wanted = value -> !value.isLeaf() && !given.test(value);
    Schedule schedule = new Schedule();
    schedule.place(roots, schedule.groups.ordered(roots, wanted));
    schedule.dissolveCheaperThan(branchCost);
    Walk.values(roots, wanted, schedule::needs).forEach(schedule::emit);
    return schedule.top.steps;
  }

  private void place(List<Value> roots, List<Value> order) {
    for (Value value : order) {
      if (Idioms.isChoice(value)) {
        conditionUses.merge(value.operand(0), 1, Integer::sum);
      }
    }
    roots.forEach(root -> use(root, top, 0));
    CostModel cost = new CostModel();
    Set<Value> inStep = Quads.inStep(order);
    for (Value value : order.reversed()) {
      List<Value> group = groups.ledBy(value);
      if (group.isEmpty()) {
        continue;
      }
      for (Value other : group) {
        use(value, requireNonNull(places.get(other)), requireNonNull(levels.get(other)));
      }
      Region region = leaveLoops(value, requireNonNull(places.get(value)));
      while (inStep.contains(value) && region.loop == null && region.parent != null) {
        region = region.outer();
      }
      for (Value member : group.reversed()) {
        places.put(member, region);
        region.cost += cost.of(member);
        placeOperands(member, region, requireNonNull(levels.get(value)));
      }
    }
  }

  private void placeOperands(Value value, Region region, int level) {
    if (value.expr() instanceof Expr.Loop loop) {
      Region body = region(region, loop.scope());
      bodies.put(value, body);
      use(loop.count(), region, level);
      loop.initial().forEach(start -> use(start, region, level));
      loop.body().forEach(part -> use(part, body, level));
    } else if (Idioms.isChoice(value) && region.depth < MAX_DEPTH) {
      Value condition = value.operand(0);
      Choice choice =
          choices.computeIfAbsent(
              new BranchKey(region, condition, level),
              _ -> new Choice(new ArrayList<>(), region(region, null), region(region, null)));
      choice.selects().addFirst(value);
      int below = conditionUses.getOrDefault(condition, 0) > 1 ? level + 1 : level;
      use(condition, region, below);
      use(value.operand(1), choice.whenTrue(), below);
      use(value.operand(2), choice.whenFalse(), below);
    } else {
      region.flattened += Idioms.isChoice(value) ? 1 : 0;
      value.operands().forEach(operand -> use(operand, region, level));
    }
  }

  private Region region(Region parent, @Nullable Scope loop) {
    regions.add(new Region(parent, loop));
    return regions.getLast();
  }

  private void use(Value value, Region region, int level) {
    places.merge(value, region, Schedule::around);
    levels.merge(value, level, Math::max);
  }

  /** The deepest region that holds both. */
  private static Region around(Region a, Region b) {
    while (!a.equals(b)) {
      if (a.depth > b.depth) {
        a = a.outer();
      } else {
        b = b.outer();
      }
    }
    return a;
  }

  private static Region leaveLoops(Value value, Region place) {
    for (Region region = place; region != null; region = region.parent) {
      if (region.loop != null) {
        if (value.freeScopes().contains(region.loop)) {
          break;
        }
        place = region.outer();
      }
    }
    return place;
  }

  private void dissolveCheaperThan(int branchCost) {
    regions.forEach(region -> region.longestRun = region.cost / (1 + region.flattened));
    for (Region region : regions.reversed()) {
      region.outer().cost += region.cost;
      region.outer().longestRun = Math.max(region.outer().longestRun, region.longestRun);
    }
    for (Choice choice : choices.values()) {
      // A chain of cheap choices, as of shapes painted over one another, needs only one branch.
      Region around = choice.whenTrue().outer();
      boolean chained =
          around.parent != null && around.loop == null && around.longestRun < branchCost;
      if (chained || Math.max(choice.whenTrue().cost, choice.whenFalse().cost) < branchCost) {
        choice.whenTrue().dissolved = true;
        choice.whenFalse().dissolved = true;
      } else {
        choice.selects().forEach(select -> branches.put(select, choice));
      }
    }
  }

  /**
   * A value's dependencies. A branch is emitted at its first select, which therefore depends on the
   * operands of all the branch's selects.
   */
  private List<Value> needs(Value value) {
    Choice branch = branches.get(value);
    if (branch == null) {
      return value.operands();
    }
    Value first = branch.selects().getFirst();
    return value.equals(first)
        ? branch.selects().stream().flatMap(select -> select.operands().stream()).toList()
        : List.of(first);
  }

  private void emit(Value value) {
    Region region = requireNonNull(places.get(value));
    while (region.dissolved) {
      region = region.outer();
    }
    Region body = bodies.get(value);
    Choice branch = branches.get(value);
    if (body != null) {
      region.steps.add(new Step.Repeat(value, body.steps));
    } else if (branch == null) {
      region.steps.add(new Step.Compute(value));
    } else if (value.equals(branch.selects().getFirst())) {
      region.steps.add(
          new Step.Branch(
              value.operand(0),
              branch.selects(),
              branch.whenTrue().steps,
              branch.whenFalse().steps));
    }
  }
}

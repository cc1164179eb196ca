package dev.cloudloom.compiler.pass.loops;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.analysis.Tuning;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Every pixel of a loop over shapes works out the same shapes. This pass moves such work into a
 * per-frame loop that collects it in tables, which the pixels' loop then reads by its counter.
 *
 * <p>Turns that do not fit run in a second, unchanged loop. A branch between table and arithmetic
 * inside one loop would cost a SIMD rasteriser the whole gain.
 */
public final class TabulateUniformWork extends Rewriter {
  public static final Pass<List<Value>> IN_KERNEL =
      Pass.optimisation("tabulate-uniform-work", TabulateUniformWork::all);

  private static final int MAX_TURNS = 4096;

  /** The tables of one loop, a list of entries each, and how many turns they hold. */
  private record Plan(UniformLoopWork work, List<List<Value>> tables, int turns) {}

  private final Map<Value, Plan> plans;

  private TabulateUniformWork(Map<Value, Plan> plans) {
    this.plans = plans;
  }

  /** With memory to spare: a table for each entry, and every turn. */
  private static List<Value> all(List<Value> roots) {
    Map<Value, Plan> plans = new HashMap<>();
    for (UniformLoopWork work : UniformLoopWork.find(roots, Rates.of(roots), _ -> true)) {
      if (work.limit() <= MAX_TURNS) {
        List<List<Value>> tables = work.entries().stream().map(List::of).toList();
        plans.put(work.loop(), new Plan(work, tables, work.limit()));
      }
    }
    return apply(roots, plans);
  }

  /**
   * With few places to keep values, as between shader stages: arrays of float vectors.
   *
   * @param slots how many elements all the arrays may have together
   */
  public static List<Value> within(List<Value> roots, Rates rates, int slots) {
    List<UniformLoopWork> found =
        new ArrayList<>(UniformLoopWork.find(roots, rates, UniformLoopWork::isFloats));
    found.sort(Comparator.comparingInt(UniformLoopWork::saving).reversed());
    Map<Value, Plan> plans = new HashMap<>();
    for (UniformLoopWork work : found) {
      List<List<Value>> tables = pack(work.essentialEntries());
      int turns = Math.min(work.limit(), slots / tables.size());
      Expr.Loop loop = (Expr.Loop) work.loop().expr();
      if (turns < work.limit() && loop.count().literal() == null) {
        turns = Math.min(turns, Tuning.LLVMPIPE.likelyIterations());
      }
      if (turns > 0 && (turns == work.limit() || !loop.leavesEarly())) {
        plans.put(work.loop(), new Plan(work, tables, turns));
        slots -= turns * tables.size();
      }
    }
    return apply(roots, plans);
  }

  private static List<Value> apply(List<Value> roots, Map<Value, Plan> plans) {
    return plans.isEmpty() ? roots : new TabulateUniformWork(plans).run(roots);
  }

  /** Puts each entry in the first group that has room for it among four components. */
  private static List<List<Value>> pack(List<Value> entries) {
    List<List<Value>> groups = new ArrayList<>();
    for (Value entry : entries) {
      int i = 0;
      while (i < groups.size() && width(groups.get(i)) + entry.type().length() > 4) {
        i++;
      }
      if (i == groups.size()) {
        groups.add(new ArrayList<>());
      }
      groups.get(i).add(entry);
    }
    return groups;
  }

  private static int width(List<Value> values) {
    return values.stream().mapToInt(value -> value.type().length()).sum();
  }

  @Override
  protected Value rewrite(Value old) {
    Plan plan = plans.get(old);
    if (plan == null) {
      return super.rewrite(old);
    }
    Expr.Loop loop = copy((Expr.Loop) old.expr());
    Value turns = ir.integer(plan.turns());
    boolean fits = plan.turns() == loop.limit();
    Value count = fits ? loop.count() : ir.apply(Op.MIN, loop.count(), turns);

    Turn tabled = new Turn(loop, loop.initial());
    Iterator<Value> arrays = tables(loop, plan, count).iterator();
    for (List<Value> entries : plan.tables()) {
      Iterator<Value> row = ir.elements(ir.element(arrays.next(), tabled.counter)).iterator();
      for (Value entry : get(entries)) {
        List<Value> components = ir.elements(entry).stream().map(_ -> row.next()).toList();
        Value read = ir.vector(components);
        tabled.replacements.put(entry, entry.name() == null ? read : ir.name(read, entry.name()));
      }
    }
    Value first = tabled.repeat(count, plan.turns());
    if (fits) {
      return first;
    }
    Turn rest = new Turn(loop, ir.results(first));
    rest.replacements.put(loop.counter(), ir.apply(Op.ADD, rest.counter, turns));
    // From the count that was taken, so that the lowest int cannot wrap round.
    return rest.repeat(ir.apply(Op.SUB, loop.count(), count), loop.limit() - plan.turns());
  }

  /** The arrays, from a per-frame loop that carries only the values which are steady. */
  private List<Value> tables(Expr.Loop loop, Plan plan, Value count) {
    Scope scope = new Scope();
    Map<Value, Value> variables = new HashMap<>();
    variables.put(loop.counter(), variable(scope, loop.counter()));
    List<Value> initial = new ArrayList<>();
    List<Value> wanted = new ArrayList<>();
    for (int slot : plan.work().steadySlots()) {
      variables.put(loop.carried().get(slot), variable(scope, loop.carried().get(slot)));
      initial.add(loop.initial().get(slot));
      wanted.add(loop.next().get(slot));
    }
    plan.tables().forEach(entries -> wanted.add(ir.vector(get(entries))));
    List<Value> body = Substitution.of(ir, loop.scope(), wanted, variables);
    List<Value> next = body.subList(0, initial.size());
    List<Value> collected = body.subList(initial.size(), body.size());
    Value tables =
        ir.loop(
            new Expr.Loop(scope, count, plan.turns(), initial, next, ir.bool(false), collected));
    List<Value> arrays = ir.results(tables).subList(initial.size(), body.size());
    for (int i = 0; i < arrays.size(); i++) {
      String name = plan.tables().get(i).getFirst().name();
      ir.name(arrays.get(i), name == null ? "table" : name + "_table");
    }
    return arrays;
  }

  private Value variable(Scope scope, Value model) {
    return ir.variable(scope, requireNonNull(model.name()), model.type());
  }

  /** A copy of a loop in the making, with some of its values replaced. */
  private final class Turn {
    final Expr.Loop loop;
    final List<Value> initial;
    final Scope scope = new Scope();
    final Map<Value, Value> replacements = new HashMap<>();
    final Value counter;

    Turn(Expr.Loop loop, List<Value> initial) {
      this.loop = loop;
      this.initial = initial;
      loop.scope().variables().forEach(old -> replacements.put(old, variable(scope, old)));
      counter = scope.variables().getFirst();
    }

    Value repeat(Value count, int limit) {
      List<Value> body = Substitution.of(ir, loop.scope(), loop.body(), replacements);
      return ir.loop(Expr.Loop.of(scope, count, limit, initial, body));
    }
  }
}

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
 * Moves work that differs between a loop's iterations, but not between pixels, into tables that are
 * filled once a frame. Every pixel of a loop over shapes otherwise works out the same shapes.
 *
 * <pre>{@code
 * before: each pixel: repeat i in 8 { centre = orbit(i, time);  d = min(d, length(uv - centre)) }
 * after:  each frame: repeat i in 8 { centres[i] = orbit(i, time) }
 *         each pixel: repeat i in 8 { d = min(d, length(uv - centres[i])) }
 * }</pre>
 *
 * <p>Iterations that do not fit the tables run in a second, unchanged loop. A branch between table
 * and arithmetic inside one loop would cost a SIMD rasteriser the whole gain.
 */
public final class TabulateUniformWork extends Rewriter {
  public static final Pass<List<Value>> IN_KERNEL =
      Pass.optimisation("tabulate-uniform-work", TabulateUniformWork::all);

  private static final int MAX_ITERATIONS = 4096;

  /** The tables of one loop, a list of entries each, and how many iterations they hold. */
  private record TableLayout(UniformLoopWork work, List<List<Value>> tables, int iterations) {}

  private final Map<Value, TableLayout> layouts;

  private TabulateUniformWork(Map<Value, TableLayout> layouts) {
    this.layouts = layouts;
  }

  /** For a kernel, which has memory to spare: a table for each entry, holding every iteration. */
  private static List<Value> all(List<Value> roots) {
    Map<Value, TableLayout> layouts = new HashMap<>();
    int worth = Tuning.LLVMPIPE.worthATable();
    for (UniformLoopWork work : UniformLoopWork.find(roots, Rates.of(roots), _ -> true, worth)) {
      if (work.limit() <= MAX_ITERATIONS) {
        List<List<Value>> tables = work.entries().stream().map(List::of).toList();
        layouts.put(work.loop(), new TableLayout(work, tables, work.limit()));
      }
    }
    return apply(roots, layouts);
  }

  /**
   * For a shader, which has few varyings: entries are packed into arrays of float vectors.
   *
   * @param slots how many elements all the arrays may have together
   */
  public static List<Value> within(List<Value> roots, Rates rates, int slots) {
    int worth = Tuning.LLVMPIPE.worthAVarying();
    List<UniformLoopWork> found =
        new ArrayList<>(UniformLoopWork.find(roots, rates, UniformLoopWork::isFloats, worth));
    found.sort(Comparator.comparingInt(UniformLoopWork::saving).reversed());
    Map<Value, TableLayout> layouts = new HashMap<>();
    for (UniformLoopWork work : found) {
      List<List<Value>> tables = pack(work.essentialEntries());
      int iterations = Math.min(work.limit(), slots / tables.size());
      Expr.Loop loop = (Expr.Loop) work.loop().expr();
      if (iterations < work.limit() && loop.count().literal() == null) {
        iterations = Math.min(iterations, Tuning.LLVMPIPE.likelyIterations());
      }
      if (iterations > 0 && (iterations == work.limit() || !loop.leavesEarly())) {
        layouts.put(work.loop(), new TableLayout(work, tables, iterations));
        slots -= iterations * tables.size();
      }
    }
    return apply(roots, layouts);
  }

  private static List<Value> apply(List<Value> roots, Map<Value, TableLayout> layouts) {
    return layouts.isEmpty() ? roots : new TabulateUniformWork(layouts).run(roots);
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
    TableLayout layout = layouts.get(old);
    if (layout == null) {
      return super.rewrite(old);
    }
    Expr.Loop loop = copy((Expr.Loop) old.expr());
    Value iterations = ir.integer(layout.iterations());
    boolean fits = layout.iterations() == loop.limit();
    Value count = fits ? loop.count() : ir.apply(Op.MIN, loop.count(), iterations);

    LoopCopy tabled = new LoopCopy(loop, loop.initial());
    Iterator<Value> arrays = tables(loop, layout, count).iterator();
    for (List<Value> entries : layout.tables()) {
      Iterator<Value> row = ir.elements(ir.element(arrays.next(), tabled.counter)).iterator();
      for (Value entry : get(entries)) {
        List<Value> components = ir.elements(entry).stream().map(_ -> row.next()).toList();
        Value read = ir.vector(components);
        tabled.replacements.put(entry, entry.name() == null ? read : ir.name(read, entry.name()));
      }
    }
    Value first = tabled.repeat(count, layout.iterations());
    if (fits) {
      return first;
    }
    LoopCopy rest = new LoopCopy(loop, ir.results(first));
    rest.replacements.put(loop.counter(), ir.apply(Op.ADD, rest.counter, iterations));
    // Subtract the first loop's count, not the table's size, so that the lowest int cannot
    // overflow.
    return rest.repeat(ir.apply(Op.SUB, loop.count(), count), loop.limit() - layout.iterations());
  }

  /** The arrays, from a per-frame loop that carries only the values which all pixels share. */
  private List<Value> tables(Expr.Loop loop, TableLayout layout, Value count) {
    Scope scope = new Scope();
    Map<Value, Value> variables = new HashMap<>();
    variables.put(loop.counter(), variable(scope, loop.counter()));
    List<Value> initial = new ArrayList<>();
    List<Value> wanted = new ArrayList<>();
    for (int slot : layout.work().uniformSlots()) {
      variables.put(loop.carried().get(slot), variable(scope, loop.carried().get(slot)));
      initial.add(loop.initial().get(slot));
      wanted.add(loop.next().get(slot));
    }
    layout.tables().forEach(entries -> wanted.add(ir.vector(get(entries))));
    List<Value> body = Substitution.of(ir, loop.scope(), wanted, variables);
    List<Value> next = body.subList(0, initial.size());
    List<Value> collected = body.subList(initial.size(), body.size());
    Value tables =
        ir.loop(
            new Expr.Loop(
                scope, count, layout.iterations(), initial, next, ir.bool(false), collected));
    List<Value> arrays = ir.results(tables).subList(initial.size(), body.size());
    for (int i = 0; i < arrays.size(); i++) {
      String name = layout.tables().get(i).getFirst().name();
      ir.name(arrays.get(i), name == null ? "table" : name + "_table");
    }
    return arrays;
  }

  private Value variable(Scope scope, Value model) {
    return ir.variable(scope, requireNonNull(model.name()), model.type());
  }

  /** A copy of a loop in the making, with some of its values replaced. */
  private final class LoopCopy {
    final Expr.Loop loop;
    final List<Value> initial;
    final Scope scope = new Scope();
    final Map<Value, Value> replacements = new HashMap<>();
    final Value counter;

    LoopCopy(Expr.Loop loop, List<Value> initial) {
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

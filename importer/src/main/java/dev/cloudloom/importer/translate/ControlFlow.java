package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermBuilder;
import dev.cloudloom.importer.flow.TermOperation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns assignments under branches and jumps into choices between values, for one node or the
 * graph.
 *
 * <pre>
 * if (a) return 0.0;
 * if (b) x = 2.0;          a ? 0.0 : b ? 2.0 : x
 * return x;
 * </pre>
 *
 * <p>A jump is an <em>exit</em>: it records its condition and the variables as they stand, and the
 * end of the enclosing iteration, switch or function chooses among the exits in order. So an exit's
 * condition need not rule out the earlier ones, and code after it needs no guard.
 */
final class ControlFlow {
  private final TermBuilder terms;

  /** Older terms belong to another definition, and take no names from this one. */
  private final int born;

  /** Innermost first. */
  private final Deque<Region> regions = new ArrayDeque<>();

  private ControlFrame frame =
      new ControlFrame(new Region(0, new LinkedHashMap<>()), new ArrayList<>());
  private Term path;
  private boolean dead;

  /** What the variables that are older than {@code start} held before a stretch of code. */
  private record Region(int start, Map<Variable, GlslValue> before) {}

  private record Exit(Term condition, Map<Variable, GlslValue> values) {}

  private record ControlFrame(Region region, List<Exit> exits) {}

  ControlFlow(TermBuilder terms) {
    this.terms = terms;
    born = terms.here().serial();
    path = terms.truth(true);
  }

  /** Whether every way here has jumped elsewhere. */
  boolean isDead() {
    return dead;
  }

  Variable declare(String name, GlslValue value) {
    var variable = new Variable(name, terms.here().serial(), value);
    name(name, value);
    return variable;
  }

  void set(Variable variable, GlslValue value) {
    Region region = regions.peek();
    if (region != null && variable.serial < region.start()) {
      region.before().putIfAbsent(variable, variable.value);
    }
    variable.value = value;
    name(variable.name, value);
  }

  private void name(String name, GlslValue value) {
    if (name.isEmpty()) {
      return;
    }
    List<GlslType.Field> leaves = value.type().leaves(name);
    for (int i = 0; i < leaves.size(); i++) {
      if (value.leaves().get(i).serial() > born) {
        Term leaf = value.leaves().get(i);
        leaf.suggestName(
            leaf.operation() instanceof TermOperation.Output ? name : leaves.get(i).name());
      }
    }
  }

  /** Runs some code and undoes it. Gives what it left in the variables that it wrote. */
  Map<Variable, GlslValue> trial(Runnable code) {
    var region = new Region(terms.here().serial(), new LinkedHashMap<>());
    regions.push(region);
    code.run();
    regions.pop();
    Map<Variable, GlslValue> after = new LinkedHashMap<>();
    region
        .before()
        .forEach(
            (variable, old) -> {
              after.put(variable, variable.value);
              variable.value = old;
            });
    return after;
  }

  /** Runs only one side if the condition is a plain literal. */
  void branch(Term condition, Runnable then, Runnable otherwise) {
    if (TermBuilder.isPlain(condition, 1) || TermBuilder.isPlain(condition, 0)) {
      (condition.is(1) ? then : otherwise).run();
      return;
    }
    Term outer = path;
    path = terms.and(outer, condition);
    Map<Variable, GlslValue> first = trial(then);
    boolean firstLeft = dead;
    dead = false;
    path = firstLeft ? outer : terms.and(outer, terms.not(condition));
    Map<Variable, GlslValue> second = trial(otherwise);
    path = outer;
    (firstLeft ? second : dead ? first : chosen(condition, first, second)).forEach(this::set);
    dead &= firstLeft;
  }

  void exit() {
    Map<Variable, GlslValue> values = new LinkedHashMap<>();
    for (Region region : regions) {
      for (Variable variable : region.before().keySet()) {
        if (variable.serial < frame.region().start()) {
          values.put(variable, variable.value);
        }
      }
      if (region.start() == frame.region().start()) {
        break;
      }
    }
    frame.exits().add(new Exit(path, values));
    dead = true;
  }

  /** Runs code whose exits all lead to its end. */
  void catching(Runnable code) {
    ControlFrame outerFrame = frame;
    Term outerPath = path;
    List<Exit> exits = new ArrayList<>();
    path = terms.truth(true);
    Map<Variable, GlslValue> values =
        trial(
            () -> {
              frame = new ControlFrame(regions.getFirst(), exits);
              code.run();
            });
    if (dead) {
      values = exits.removeLast().values();
    }
    for (Exit exit : exits.reversed()) {
      values = chosen(exit.condition(), exit.values(), values);
    }
    frame = outerFrame;
    path = outerPath;
    dead = false;
    values.forEach(this::set);
  }

  GlslValue choose(Term condition, GlslValue then, GlslValue otherwise) {
    return then.zip(otherwise, (a, b) -> terms.choose(condition, a, b));
  }

  private Map<Variable, GlslValue> chosen(
      Term condition, Map<Variable, GlslValue> then, Map<Variable, GlslValue> otherwise) {
    Map<Variable, GlslValue> merged = new LinkedHashMap<>(then);
    merged.putAll(otherwise);
    merged.replaceAll(
        (it, _) ->
            choose(
                condition, then.getOrDefault(it, it.value), otherwise.getOrDefault(it, it.value)));
    return merged;
  }
}

package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Assignment under control flow, for one node or the graph.
 *
 * <p>A jump is an <em>exit</em>: it records its condition and the variables as they stand, and the
 * end of the enclosing turn, switch or function chooses among the exits in order. So an exit's
 * condition need not rule out the earlier ones, and code after it needs no guard.
 */
final class Flow {
  private final Terms terms;

  /** Older terms belong to another definition, and take no names from this one. */
  private final int born;

  /** Innermost first. */
  private final Deque<Region> regions = new ArrayDeque<>();

  private Frame frame = new Frame(new Region(0, new LinkedHashMap<>()), new ArrayList<>());
  private Term path;
  private boolean dead;

  /** What the variables that are older than {@code start} held before a stretch of code. */
  private record Region(int start, Map<Variable, Value> before) {}

  private record Exit(Term condition, Map<Variable, Value> values) {}

  private record Frame(Region region, List<Exit> exits) {}

  Flow(Terms terms) {
    this.terms = terms;
    born = terms.here().serial();
    path = terms.truth(true);
  }

  /** Whether every way here has jumped elsewhere. */
  boolean isDead() {
    return dead;
  }

  Variable declare(String name, Value value) {
    var variable = new Variable(name, terms.here().serial(), value);
    name(name, value);
    return variable;
  }

  void set(Variable variable, Value value) {
    Region region = regions.peek();
    if (region != null && variable.serial < region.start()) {
      region.before().putIfAbsent(variable, variable.value);
    }
    variable.value = value;
    name(variable.name, value);
  }

  private void name(String name, Value value) {
    if (name.isEmpty()) {
      return;
    }
    List<Type.Field> leaves = value.type().leaves(name);
    for (int i = 0; i < leaves.size(); i++) {
      if (value.leaves().get(i).serial() > born) {
        Term leaf = value.leaves().get(i);
        leaf.suggestName(leaf.form() instanceof Form.Output ? name : leaves.get(i).name());
      }
    }
  }

  /** Runs some code and undoes it. Gives what it left in the variables that it wrote. */
  Map<Variable, Value> trial(Runnable code) {
    var region = new Region(terms.here().serial(), new LinkedHashMap<>());
    regions.push(region);
    code.run();
    regions.pop();
    Map<Variable, Value> after = new LinkedHashMap<>();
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
    if (Terms.isPlain(condition, 1) || Terms.isPlain(condition, 0)) {
      (condition.is(1) ? then : otherwise).run();
      return;
    }
    Term outer = path;
    path = terms.and(outer, condition);
    Map<Variable, Value> first = trial(then);
    boolean firstLeft = dead;
    dead = false;
    path = firstLeft ? outer : terms.and(outer, terms.not(condition));
    Map<Variable, Value> second = trial(otherwise);
    path = outer;
    (firstLeft ? second : dead ? first : chosen(condition, first, second)).forEach(this::set);
    dead &= firstLeft;
  }

  void exit() {
    Map<Variable, Value> values = new LinkedHashMap<>();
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
    Frame outerFrame = frame;
    Term outerPath = path;
    List<Exit> exits = new ArrayList<>();
    path = terms.truth(true);
    Map<Variable, Value> values =
        trial(
            () -> {
              frame = new Frame(regions.getFirst(), exits);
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

  Value choose(Term condition, Value then, Value otherwise) {
    return then.zip(otherwise, (a, b) -> terms.choose(condition, a, b));
  }

  private Map<Variable, Value> chosen(
      Term condition, Map<Variable, Value> then, Map<Variable, Value> otherwise) {
    Map<Variable, Value> merged = new LinkedHashMap<>(then);
    merged.putAll(otherwise);
    merged.replaceAll(
        (it, _) ->
            choose(
                condition, then.getOrDefault(it, it.value), otherwise.getOrDefault(it, it.value)));
    return merged;
  }
}

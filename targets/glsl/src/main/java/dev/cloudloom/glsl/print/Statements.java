package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.analysis.Schedule;
import dev.cloudloom.compiler.analysis.Step;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.glsl.print.Assignments.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the body of one function. Only a loop's carried variables ever change, so the one hazard
 * is to overwrite one that is still to be read; {@link Assignments} and {@link #overwritable} see
 * to it.
 */
final class Statements {
  /** Below this cost both sides of a choice are cheaper than a branch. */
  private static final int BRANCH_COST = 24;

  private final Expressions expressions;
  private final Inlining inlining;
  private final LoopForms forms;
  private final Lines out;
  private final List<Step> steps;
  private final Map<Value, Target> targets = new HashMap<>();
  private Names names;
  private int written;

  /**
   * Prepares to compute the outputs.
   *
   * @param given values that come from elsewhere, with their text
   */
  Statements(
      List<Value> outputs,
      Map<Value, String> given,
      Expressions expressions,
      LoopForms forms,
      Names names,
      Lines out) {
    this.steps = Schedule.of(outputs, given::containsKey, BRANCH_COST);
    this.inlining = new Inlining(steps, outputs);
    this.expressions = expressions;
    this.forms = forms;
    this.names = names;
    this.out = out;
    given.forEach(expressions::bind);
  }

  /** Has a loop write one of its tables straight into an array that exists already. */
  void collectInto(Value table, String array) {
    targets.put(table, new Target(array, null));
  }

  /** Writes what is left of the statements as far as those that an output needs. */
  void writeThrough(Value output) {
    int end = steps.size();
    while (end > written && !defines(steps.get(end - 1), output)) {
      end--;
    }
    steps.subList(written, end).forEach(this::step);
    written = end;
  }

  void writeAll() {
    steps.subList(written, steps.size()).forEach(this::step);
    written = steps.size();
  }

  /** A name for a colour, which is put in a variable unless it is one. */
  String color(String text) {
    return text.matches("\\w+") ? text : declare(Type.VEC4, "color", text);
  }

  private static boolean defines(Step step, Value value) {
    return switch (step) {
      case Step.Compute compute -> compute.value().equals(value);
      case Step.Branch branch -> branch.selects().contains(value);
      case Step.Repeat _ -> false;
    };
  }

  private void step(Step step) {
    switch (step) {
      case Step.Compute(Value value) -> compute(value);
      case Step.Branch branch -> branch(branch);
      case Step.Repeat(Value loop, List<Step> body) -> repeat(loop, body);
    }
  }

  private void compute(Value value) {
    Target target = targets.get(value);
    if (inlining.isInline(value) || Inlining.isOutput(value) || Inlining.isReturningCall(value)) {
      return;
    } else if (value.expr() instanceof Expr.Call call) {
      call(value, call);
    } else if (value.is(Op.SELECT) && value.type() instanceof Type.Array) {
      // WebGL 2 has no `?:` for arrays.
      branch(new Step.Branch(value.operand(0), List.of(value), List.of(), List.of()));
    } else if (target != null) {
      out.add(expressions.assignment(target.name(), value, true));
      expressions.bind(value, target.name());
    } else {
      expressions.bind(
          value, declare(value.type(), Hints.of(value), expressions.definition(value)));
    }
  }

  private void call(Value tuple, Expr.Call call) {
    List<String> outputs = new ArrayList<>();
    for (Value inner : call.function().results()) {
      Value result = inlining.result(tuple, outputs.size());
      Value model = result != null && result.name() != null ? result : inner;
      outputs.add(declare(inner.type(), result == null ? "unused" : Hints.of(model), null));
      if (result != null) {
        expressions.bind(result, outputs.getLast());
      }
    }
    out.add(expressions.call(call.function(), call.operands(), outputs) + ";");
  }

  private void branch(Step.Branch branch) {
    List<Value> whenTrue = Inlining.side(branch, 1);
    List<Value> whenFalse = Inlining.side(branch, 2);
    List<Target> variables = new ArrayList<>();
    for (Value select : branch.selects()) {
      Target target = targets.get(select);
      if (target == null) {
        // Starting from a side that needs no work saves the `else`.
        Value start =
            branch.whenFalse().isEmpty()
                ? select.operand(2)
                : branch.whenTrue().isEmpty() ? select.operand(1) : null;
        String text = start == null ? null : expressions.text(start);
        target = new Target(declare(select.type(), Hints.of(select), text), start);
      }
      variables.add(target);
    }
    if (isIdle(branch.whenTrue(), variables, whenTrue)) {
      out.open("if (" + expressions.negation(branch.condition()) + ")");
      side(branch.whenFalse(), variables, whenFalse);
    } else {
      out.open("if (" + expressions.text(branch.condition()) + ")");
      side(branch.whenTrue(), variables, whenTrue);
      if (!isIdle(branch.whenFalse(), variables, whenFalse)) {
        out.otherwise();
        side(branch.whenFalse(), variables, whenFalse);
      }
    }
    out.close();
    for (int i = 0; i < variables.size(); i++) {
      expressions.bind(branch.selects().get(i), variables.get(i).name());
    }
  }

  private static boolean isIdle(List<Step> steps, List<Target> variables, List<Value> sources) {
    return steps.isEmpty() && sources.equals(variables.stream().map(Target::holds).toList());
  }

  private void side(List<Step> steps, List<Target> variables, List<Value> sources) {
    Names outer = names;
    names = outer.nested();
    steps.forEach(this::step);
    assign(variables, sources);
    names = outer;
  }

  private void repeat(Value tuple, List<Step> body) {
    Expr.Loop loop = (Expr.Loop) tuple.expr();
    List<Type> types = ((Type.Tuple) tuple.type()).members();
    List<String> results = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      Value result = inlining.result(tuple, i);
      Target existing = result == null ? null : targets.get(result);
      if (i < loop.carried().size()) {
        Value carried = loop.carried().get(i);
        Value initial = loop.initial().get(i);
        String start = expressions.text(initial);
        boolean resumes = inlining.isResumed(initial);
        results.add(resumes ? start : declare(carried.type(), Hints.of(carried), start));
        expressions.bind(carried, results.getLast());
      } else {
        results.add(existing != null ? existing.name() : declare(types.get(i), "table", null));
      }
      if (result != null) {
        expressions.bind(result, results.getLast());
      }
    }
    LoopForms.Test form = forms.of(loop);
    boolean atEnd = form == LoopForms.Test.AT_END;
    Names outer = names;
    names = atEnd ? outer : outer.nested();
    String counter = counter(loop.counter());
    expressions.bind(loop.counter(), counter);
    String test = counter + " < " + expressions.bound(loop.count());
    if (atEnd) {
      out.add("int " + counter + " = 0;");
      names = outer.nested();
    }
    out.open(atEnd ? "do" : "for (int %1$s = 0; %2$s; %1$s++)".formatted(counter, test));
    List<Target> variables = new ArrayList<>();
    for (String result : results) {
      int i = variables.size();
      variables.add(
          i < loop.carried().size()
              ? new Target(result, loop.carried().get(i))
              : new Target(result + "[" + counter + "]", null));
    }
    List<String> exits = turn(loop, body, variables, form);
    if (form == LoopForms.Test.AT_BOTH) {
      exits.add(counter + " + 1 >= " + expressions.bound(loop.count()));
    }
    if (!exits.isEmpty()) {
      out.open("if (" + String.join(" || ", exits) + ")");
      out.add("break;");
      out.close();
    }
    out.close(atEnd ? " while (++" + test + ");" : "");
    names = outer;
  }

  private String counter(Value counter) {
    String hint = Hints.of(counter);
    return names.fresh(
        List.of(hint, "i", "j", "k").stream().filter(names::isFree).findFirst().orElse(hint));
  }

  /** Writes a turn, and gives the condition on which the loop is then left, if any. */
  private List<String> turn(
      Expr.Loop loop, List<Step> body, List<Target> variables, LoopForms.Test form) {
    Map<Value, Target> early = overwritable(loop, body, variables);
    targets.putAll(early);
    body.forEach(this::step);
    early.keySet().forEach(targets::remove);
    early.forEach((next, t) -> variables.set(variables.indexOf(t), new Target(t.name(), next)));

    List<String> exits = new ArrayList<>();
    if (loop.leavesEarly()) {
      Value until = loop.until();
      if (!Collections.disjoint(inlining.mentions(List.of(until)), loop.carried())) {
        exits.add(declare(Type.BOOL, "done", expressions.text(until)));
      } else {
        exits.add(
            form == LoopForms.Test.AT_BOTH
                ? expressions.alternative(until)
                : expressions.text(until));
      }
    }
    assign(variables, loop.body().subList(0, variables.size()));
    return exits;
  }

  /** The next values that can go straight into their variables, which nothing later reads. */
  private Map<Value, Target> overwritable(Expr.Loop loop, List<Step> body, List<Target> variables) {
    Map<Value, Target> early = new HashMap<>();
    Set<Value> later = inlining.mentions(loop.body());
    for (Step step : body.reversed()) {
      for (int i = 0; i < loop.next().size(); i++) {
        Value next = loop.next().get(i);
        boolean statement = !inlining.isInline(next) && !Inlining.isOutput(next);
        if (statement && defines(step, next) && !later.contains(loop.carried().get(i))) {
          early.putIfAbsent(next, variables.get(i));
        }
      }
      later.addAll(inlining.mentions(step));
    }
    return early;
  }

  private void assign(List<Target> variables, List<Value> sources) {
    new Assignments(expressions, inlining).of(variables, sources, names).forEach(out::add);
  }

  private String declare(Type type, String hint, @Nullable String start) {
    String name = names.fresh(hint);
    out.add(Syntax.declare(type, name) + (start == null ? "" : " = " + start) + ";");
    return name;
  }
}

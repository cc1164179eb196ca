package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Loop;
import dev.cloudloom.importer.flow.Range;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.flow.Type;
import dev.cloudloom.importer.flow.Type.Numeric;
import dev.cloudloom.importer.syntax.Expr;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns any loop into a {@code repeat}. A {@code repeat} tests at the end of a turn, so the first
 * test goes into its count, and each later one into the {@code until} of the turn before.
 */
final class Loops {
  private final Translation translation;
  private final Terms terms;
  private final Flow flow;

  /** What each carried variable holds at the start of a turn. */
  private final Map<Variable, Value> current = new LinkedHashMap<>();

  private Term until;

  Loops(Translation translation) {
    this.translation = translation;
    terms = translation.terms;
    flow = translation.flow();
    until = terms.truth(false);
  }

  /** Runs in a scope of its own, for what the loop's first clause declares. */
  void run(Stmt.For written) {
    new Statements(translation).all(written.start());
    Turns turns = new Counting(translation, written).turns();
    Term count = turns.count();
    if (written.testsFirst()) {
      Term entered = test(turns);
      count = entered.range().low() == 1 ? count : terms.choose(entered, count, terms.integer(0));
    }
    translation.at(written.span());
    if (turns.guessed()) {
      translation.noteHere(
          written.span(),
          "no bound could be proved for this loop, so it stops after 10,000 turns at most");
    }
    List<Variable> carried =
        new ArrayList<>(
            Counting.variables(
                translation,
                List.of(
                    new Stmt.For(
                        List.of(),
                        written.test(),
                        written.step(),
                        written.body(),
                        true,
                        written.span()))));
    Map<Variable, Value> next = new LinkedHashMap<>();
    Loop loop =
        terms.looping(inner -> next.putAll(flow.trial(() -> turn(written, turns, inner, carried))));
    translation.at(written.span());
    finish(loop, count, next);
  }

  private void turn(Stmt.For written, Turns turns, Loop loop, List<Variable> carried) {
    Body body = translation.body;
    Term counter =
        terms.ranged(new Form.Given(turns.counterName()), Numeric.INT, new Range(0, turns.most()));
    loop.count(counter, turns.count().range().isConstant() ? 0 : turns.most());
    for (Variable variable : carried) {
      current.put(variable, translation.given(variable.type(), variable.name));
      flow.set(variable, current.get(variable));
    }
    Turns.Counter own = turns.counter();
    if (own != null) {
      flow.set(own.variable(), Value.of(own.value().apply(counter)));
    }
    Variable broke = translation.flag();
    var jumps =
        new Body.Jumps(body.jumps().result(), body.jumps().returned(), broke, translation.flag());
    body.within(
        body.scope,
        jumps,
        () -> flow.catching(() -> new Statements(translation).block(written.body())));

    Term stopped = terms.or(broke.value.term(), jumps.returned().value.term());
    flow.trial(
            () -> {
              if (written.step() != null) {
                translation.evaluate(written.step());
              }
              until = terms.or(stopped, terms.not(test(turns)));
            })
        .forEach(
            // A jump skips the step, but no one can see that in the loop's own variables.
            (variable, stepped) ->
                flow.set(
                    variable,
                    body.scope.own().contains(variable)
                        ? stepped
                        : flow.choose(stopped, variable.value, stepped)));
  }

  private Term test(Turns turns) {
    if (turns.counted() != null) {
      translation.evaluate(turns.counted());
    }
    Term all = terms.truth(true);
    for (Expr test : turns.tests()) {
      all = terms.and(all, translation.condition(test));
    }
    return all;
  }

  private void finish(Loop loop, Term count, Map<Variable, Value> next) {
    Body.Jumps jumps = translation.body.jumps();
    // These two are known at the start of every turn, so the body did not read them as carried.
    current.put(
        jumps.result(),
        terms.inside(loop, () -> translation.given(jumps.result().type(), "result")));
    current.put(
        jumps.returned(), terms.inside(loop, () -> translation.given(Numeric.BOOL, "returned")));
    Term repeat = terms.make(new Form.Repeat(loop), Type.Struct.VOID, count, until);
    next.forEach(
        (variable, last) -> {
          List<Term> after = new ArrayList<>();
          for (Term end : last.leaves()) {
            Term start = variable.value.leaves().get(after.size());
            Term reading =
                requireNonNull(current.get(variable), variable.name).leaves().get(after.size());
            if (start.type() instanceof Type.Sampler) {
              throw terms.error("a loop cannot carry a texture, even within a struct");
            }
            loop.carried().add(new Loop.Carried(reading, start, end));
            boolean unchanged = end == reading || end == start;
            after.add(
                unchanged
                    ? start
                    : terms.make(new Form.Output(loop.carried().size() - 1), start.type(), repeat));
          }
          flow.set(variable, new Value(variable.type(), after));
        });
  }
}

package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.GlslType.Numeric;
import dev.cloudloom.importer.flow.RepeatLoop;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermBuilder;
import dev.cloudloom.importer.flow.TermOperation;
import dev.cloudloom.importer.flow.TermRange;
import dev.cloudloom.importer.syntax.GlslExpression;
import dev.cloudloom.importer.syntax.GlslStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns any loop into a {@code repeat}. A {@code repeat} tests at the end of an iteration, so the
 * first test goes into its count, and each later one into the {@code until} of the iteration
 * before.
 *
 * <pre>
 * for (int i = 0; i &lt; 8; i++) {     repeat i in 8 carry (sum = 0.0) {
 *   sum += f(i);                      next sum = sum + f(i)
 *   if (sum &gt; 1.0) break;             until sum + f(i) &gt; 1.0
 * }                                 }
 * </pre>
 */
final class LoopTranslator {
  private final TranslationContext translation;
  private final TermBuilder terms;
  private final ControlFlow flow;

  /** What each carried variable holds at the start of an iteration. */
  private final Map<Variable, GlslValue> current = new LinkedHashMap<>();

  private Term until;

  LoopTranslator(TranslationContext translation) {
    this.translation = translation;
    terms = translation.terms;
    flow = translation.flow();
    until = terms.truth(false);
  }

  /** Runs in a scope of its own, for what the loop's first clause declares. */
  void run(GlslStatement.For written) {
    new StatementTranslator(translation).all(written.start());
    TripCount trips = new TripCountAnalysis(translation, written).find();
    Term count = trips.count();
    if (written.testsFirst()) {
      Term entered = test(trips);
      count = entered.range().low() == 1 ? count : terms.choose(entered, count, terms.integer(0));
    }
    translation.at(written.span());
    if (trips.guessed()) {
      translation.noteHere(
          written.span(),
          "no bound could be proved for this loop, so it stops after 10,000 iterations at most");
    }
    List<Variable> carried =
        new ArrayList<>(
            TripCountAnalysis.variables(
                translation,
                List.of(
                    new GlslStatement.For(
                        List.of(),
                        written.test(),
                        written.step(),
                        written.body(),
                        true,
                        written.span()))));
    Map<Variable, GlslValue> next = new LinkedHashMap<>();
    RepeatLoop loop =
        terms.looping(
            inner -> next.putAll(flow.trial(() -> iteration(written, trips, inner, carried))));
    translation.at(written.span());
    finish(loop, count, next);
  }

  private void iteration(
      GlslStatement.For written, TripCount trips, RepeatLoop loop, List<Variable> carried) {
    DefinitionState body = translation.body;
    Term counter =
        terms.ranged(
            new TermOperation.Local(trips.counterName()),
            Numeric.INT,
            new TermRange(0, trips.most()));
    loop.count(counter, trips.count().range().isConstant() ? 0 : trips.most());
    for (Variable variable : carried) {
      current.put(variable, translation.given(variable.type(), variable.name));
      flow.set(variable, current.get(variable));
    }
    TripCount.Counter own = trips.counter();
    if (own != null) {
      flow.set(own.variable(), GlslValue.of(own.value().apply(counter)));
    }
    Variable broke = translation.flag();
    var jumps =
        new DefinitionState.Jumps(
            body.jumps().result(), body.jumps().returned(), broke, translation.flag());
    body.within(
        body.scope,
        jumps,
        () -> flow.catching(() -> new StatementTranslator(translation).block(written.body())));

    Term stopped = terms.or(broke.value.term(), jumps.returned().value.term());
    flow.trial(
            () -> {
              if (written.step() != null) {
                translation.evaluate(written.step());
              }
              until = terms.or(stopped, terms.not(test(trips)));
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

  private Term test(TripCount trips) {
    if (trips.counted() != null) {
      translation.evaluate(trips.counted());
    }
    Term all = terms.truth(true);
    for (GlslExpression test : trips.tests()) {
      all = terms.and(all, translation.condition(test));
    }
    return all;
  }

  private void finish(RepeatLoop loop, Term count, Map<Variable, GlslValue> next) {
    DefinitionState.Jumps jumps = translation.body.jumps();
    // These two are known at the start of every iteration, so the body did not read them as
    // carried.
    current.put(
        jumps.result(),
        terms.inside(loop, () -> translation.given(jumps.result().type(), "result")));
    current.put(
        jumps.returned(), terms.inside(loop, () -> translation.given(Numeric.BOOL, "returned")));
    Term repeat = terms.make(new TermOperation.Repeat(loop), GlslType.Struct.VOID, count, until);
    next.forEach(
        (variable, last) -> {
          List<Term> after = new ArrayList<>();
          for (Term end : last.leaves()) {
            Term start = variable.value.leaves().get(after.size());
            Term reading =
                requireNonNull(current.get(variable), variable.name).leaves().get(after.size());
            if (start.type() instanceof GlslType.Sampler) {
              throw terms.error("a loop cannot carry a texture, even within a struct");
            }
            loop.carried().add(new RepeatLoop.Carried(reading, start, end));
            boolean unchanged = end == reading || end == start;
            after.add(
                unchanged
                    ? start
                    : terms.make(
                        new TermOperation.Output(loop.carried().size() - 1), start.type(), repeat));
          }
          flow.set(variable, new GlslValue(variable.type(), after));
        });
  }
}

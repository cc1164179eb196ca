package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.importer.flow.Form;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.Terms;
import dev.cloudloom.importer.syntax.Stmt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs statements. */
record Statements(Translation translation) {
  void block(Stmt.Block block) {
    translation.body.nested(() -> all(block.statements()));
  }

  void all(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (!translation.flow().isDead()) {
        run(statement);
      }
    }
  }

  private void run(Stmt statement) {
    switch (statement) {
      case Stmt.Comment comment -> translation.comment(comment.lines());
      case Stmt.Struct struct -> new Types(translation).declare(struct);
      case Stmt.Declaration it ->
          translation.body.declare(it.name(), new Types(translation).start(it));
      case Stmt.Block block -> block(block);
      case Stmt.Evaluate it -> translation.evaluate(it.expression());
      case Stmt.If it ->
          translation
              .flow()
              .branch(
                  translation.condition(it.condition()),
                  () -> block(it.then()),
                  () -> block(it.otherwise()));
      case Stmt.For loop -> {
        translation.body.nested(() -> new Loops(translation).run(loop));
        goOnLeaving(translation.body.jumps().returned());
      }
      case Stmt.Switch choice -> choose(choice);
      case Stmt.Jump jump -> jump(jump);
      case Stmt.Label label ->
          throw translation.error(label.span(), "a `case` must be directly inside its `switch`");
      case Stmt.Setting _, Stmt.Function _ ->
          throw new IllegalArgumentException("not in a block: " + statement);
    }
  }

  private void jump(Stmt.Jump jump) {
    Body.Jumps jumps = translation.body.jumps();
    translation.at(jump.span());
    switch (jump.keyword()) {
      case "return" -> {
        if (jump.value() != null) {
          translation
              .flow()
              .set(jumps.result(), translation.evaluate(jump.value(), jumps.result().type()));
        }
        leave(jumps.returned());
      }
      case "break" -> leave(jumps.broke());
      case "continue" -> leave(jumps.continued());
      default -> {
        Variable discarded =
            translation.visible(
                requireNonNull(translation.predefined.variable(Translation.DISCARD)));
        translation.flow().set(discarded, Value.of(translation.terms.truth(true)));
        // What a discarded pixel goes on to compute does not matter, but a loop may have no other
        // end.
        if (jumps.continued() != null) {
          leave(jumps.broke());
        }
      }
    }
  }

  private void leave(@Nullable Variable flag) {
    if (flag == null) {
      throw translation.terms.error("there is no loop here to leave");
    }
    translation.flow().set(flag, Value.of(translation.terms.truth(true)));
    translation.flow().exit();
  }

  /** After a loop or a switch, takes up a jump that was going further. */
  private void goOnLeaving(@Nullable Variable flag) {
    if (flag == null || flag.value.term().is(0)) {
      return;
    }
    Flow flow = translation.flow();
    Variable result = translation.body.jumps().result();
    flow.branch(flag.value.term(), () -> leave(flag), () -> {});
    if (!flow.isDead()) {
      flow.set(flag, Value.of(translation.terms.truth(false)));
      flow.set(
          result, result.value.map(leaf -> translation.terms.make(new Form.Unset(), leaf.type())));
    }
  }

  /**
   * Each run of statements is a branch on its labels, and on the run before if that falls through.
   */
  private void choose(Stmt.Switch choice) {
    Body body = translation.body;
    Body.Jumps outer = body.jumps();
    Terms terms = translation.terms;
    Value subject = translation.evaluate(choice.subject());
    List<Stmt> statements = choice.body().statements();
    Map<Integer, Term> matches = new LinkedHashMap<>();
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof Stmt.Label label && label.value() != null) {
        matches.put(
            i,
            new Operators(translation)
                .infix("==", subject, translation.evaluate(label.value()))
                .term());
      }
    }
    Term unmatched = terms.not(matches.values().stream().reduce(terms.truth(false), terms::or));
    var inner =
        new Body.Jumps(outer.result(), outer.returned(), translation.flag(), outer.continued());
    body.within(
        new Scope(body.scope),
        inner,
        () -> body.flow.catching(() -> cases(statements, matches, unmatched)));
    goOnLeaving(outer.returned());
    if (!body.flow.isDead()) {
      goOnLeaving(outer.continued());
    }
  }

  private void cases(List<Stmt> statements, Map<Integer, Term> matches, Term unmatched) {
    Terms terms = translation.terms;
    Flow flow = translation.flow();
    Term[] entered = {terms.truth(false)};
    for (int start = 0, end = 0; start < statements.size() && !flow.isDead(); start = end) {
      if (statements.get(end++) instanceof Stmt.Label) {
        entered[0] = terms.or(entered[0], matches.getOrDefault(start, unmatched));
        continue;
      }
      while (end < statements.size() && !(statements.get(end) instanceof Stmt.Label)) {
        end++;
      }
      List<Stmt> run = statements.subList(start, end);
      flow.branch(
          entered[0],
          () -> {
            all(run);
            entered[0] = flow.isDead() ? terms.truth(false) : entered[0];
          },
          () -> {});
    }
  }
}

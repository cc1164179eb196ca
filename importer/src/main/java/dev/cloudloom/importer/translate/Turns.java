package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.syntax.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How often a loop runs.
 *
 * @param most the highest that the count can be, or is allowed to be
 * @param guessed whether nothing proves that the loop ends by then
 * @param tests the conditions that the count does not stand for
 * @param counted a condition that it does stand for, which is evaluated only for what it assigns
 * @param counter the variable that follows from the number of the turn, if one does
 */
record Turns(
    Term count,
    int most,
    boolean guessed,
    List<Expr> tests,
    @Nullable Expr counted,
    @Nullable Counter counter) {
  /**
   * A variable, and its value on a given turn.
   *
   * @param plain whether that is the number of the turn itself
   */
  record Counter(Variable variable, UnaryOperator<Term> value, boolean plain) {}

  String counterName() {
    return counter != null && counter.plain() ? counter.variable().name : "turn";
  }
}

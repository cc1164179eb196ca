package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.syntax.GlslExpression;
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
 * @param counter the variable that follows from the number of the iteration, if one does
 */
record TripCount(
    Term count,
    int most,
    boolean guessed,
    List<GlslExpression> tests,
    @Nullable GlslExpression counted,
    @Nullable Counter counter) {
  /**
   * A variable, and its value on a given iteration.
   *
   * @param plain whether that is the number of the iteration itself
   */
  record Counter(Variable variable, UnaryOperator<Term> value, boolean plain) {}

  String counterName() {
    return counter != null && counter.plain() ? counter.variable().name : "iter";
  }
}

package dev.cloudloom.compiler.pipeline;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A named transformation. Most work on a list of roots; one that adds parameters or has further
 * results works on a record that holds those too. A pass never runs another pass: a {@link
 * Pipeline} says what cleans up after it. Passes share mechanisms instead, such as the inliner and
 * the unroller.
 *
 * @param name what {@code explain} shows and {@code --skip-pass} takes: a verb, in kebab case
 * @param required whether the target cannot do without it. If not, it changes only speed
 * @param preconditions what must hold of the IR that it is given
 * @param transform gives back its argument if it finds nothing to do, so that clean-ups are skipped
 */
public record Pass<T>(
    String name, boolean required, List<IrProperty> preconditions, UnaryOperator<T> transform) {

  /** A pass that users may turn off. The picture must be the same without it. */
  public static <T> Pass<T> optimisation(
      String name, UnaryOperator<T> transform, IrProperty... preconditions) {
    return new Pass<>(name, false, List.of(preconditions), transform);
  }

  /** A pass that always runs. */
  public static <T> Pass<T> required(
      String name, UnaryOperator<T> transform, IrProperty... preconditions) {
    return new Pass<>(name, true, List.of(preconditions), transform);
  }

  /** Runs it alone, with no checks and no clean-up. */
  public T apply(T input) {
    return transform.apply(input);
  }
}

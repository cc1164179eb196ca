package dev.cloudloom.compiler.pass.loops;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Unrolls chosen loops completely. This is only the mechanism: {@link UnrollLoops}, and each other
 * pass that needs a loop's iterations apart, decides what to unroll.
 */
public final class Unroller extends Rewriter {
  private static final int MAX_ITERATIONS = 32;
  static final int MAX_VALUES = 2_000;

  private final Predicate<Value> chosen;

  private Unroller(Predicate<Value> chosen) {
    this.chosen = chosen;
  }

  /** Unrolls those of the chosen loops that are {@linkplain #isShort short}. */
  public static List<Value> unroll(List<Value> roots, Predicate<Value> chosen) {
    return new Unroller(chosen).run(roots);
  }

  /** Whether a loop could be unrolled, if size were no object. */
  static boolean isCounted(Expr.Loop loop) {
    return loop.count().literal() != null && !loop.leavesEarly() && loop.collected().isEmpty();
  }

  public static boolean isShort(Expr.Loop loop) {
    return isCounted(loop)
        && count(loop) <= MAX_ITERATIONS
        && (long) count(loop) * Walk.inside(loop.scope(), loop.next()).size() <= MAX_VALUES;
  }

  private static int count(Expr.Loop loop) {
    return requireNonNull(loop.count().literal()).bits(0);
  }

  @Override
  protected Value rewrite(Value old) {
    if (!(old.expr() instanceof Expr.Loop original)) {
      return super.rewrite(old);
    }
    Expr.Loop loop = copy(original);
    return chosen.test(old) && isShort(loop) ? iterations(ir, loop, _ -> {}) : ir.loop(loop);
  }

  /**
   * The tuple of a short loop's results, with the loop unrolled.
   *
   * @param eachIteration is given each iteration's replacements for the loop's variables, and may
   *     add others
   */
  static Value iterations(Builder ir, Expr.Loop loop, Consumer<Map<Value, Value>> eachIteration) {
    List<Value> carried = loop.initial();
    for (int iteration = 0; iteration < count(loop); iteration++) {
      Map<Value, Value> given = pair(loop.carried(), carried);
      given.put(loop.counter(), ir.integer(iteration));
      eachIteration.accept(given);
      carried = Substitution.of(ir, loop.scope(), loop.next(), given);
    }
    return ir.tuple(carried);
  }
}

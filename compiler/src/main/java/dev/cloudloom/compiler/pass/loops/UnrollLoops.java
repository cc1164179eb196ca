package dev.cloudloom.compiler.pass.loops;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Substitution;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Writes out short loops of a constant count, such as the octaves of a noise or the neighbours of a
 * cell. Whatever depends only on the counter then folds, and the iterations share their common
 * work.
 *
 * <pre>{@code
 * before: repeat i in 2 carry (sum = 0) { next sum = sum + noise(p * exp2(i)) }
 * after:  0 + noise(p * exp2(0)) + noise(p * exp2(1))
 * }</pre>
 */
public final class UnrollLoops extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.optimisation("unroll-loops", roots -> only(roots, _ -> true));

  private static final int MAX_ITERATIONS = 32;
  static final int MAX_VALUES = 2_000;

  private final Predicate<Value> chosen;

  private UnrollLoops(Predicate<Value> chosen) {
    this.chosen = chosen;
  }

  public static List<Value> only(List<Value> roots, Predicate<Value> chosen) {
    return new UnrollLoops(chosen).run(roots);
  }

  /** Whether its iterations could be written out, however many they are. */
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
   * The tuple of a short loop's results, with its iterations written out.
   *
   * @param eachIteration is shown what stands for the loop's variables, and may replace more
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

package dev.cloudloom.compiler.pass.legalise;

import dev.cloudloom.compiler.analysis.Ranges;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pipeline.Pass;
import dev.cloudloom.grammar.Diagnostic;
import dev.cloudloom.grammar.InputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives each loop the limit that the range of its count proves, so that none can run away. A loop
 * with no such limit, or too large a one, is the user's error.
 *
 * <pre>{@code
 * before: repeat i in clamp(steps, 1, 64)
 * after:  repeat i in clamp(steps, 1, 64) limit 64
 * }</pre>
 */
public final class BoundLoops extends Rewriter {
  public static final Pass<List<Value>> PASS = Pass.required("bound-loops", BoundLoops::apply);

  public static final int MAX_ITERATIONS = 100_000;

  private final Ranges ranges;
  private final Set<Diagnostic> problems = new LinkedHashSet<>();

  private BoundLoops(Ranges ranges) {
    this.ranges = ranges;
  }

  private static List<Value> apply(List<Value> roots) {
    if (!Walk.hasLoops(roots)) {
      return roots;
    }
    BoundLoops pass = new BoundLoops(Ranges.of(roots));
    List<Value> bounded = pass.run(roots);
    if (!pass.problems.isEmpty()) {
      throw new InputException(List.copyOf(pass.problems));
    }
    return bounded;
  }

  @Override
  protected Value rewrite(Value old) {
    if (!(old.expr() instanceof Expr.Loop loop)) {
      return super.rewrite(old);
    }
    int most = (int) Math.max(0, ranges.range(loop.count()).high());
    if (most > MAX_ITERATIONS) {
      String cause =
          most >= Integer.MAX_VALUE / 2
              ? "nothing bounds this loop's count"
              : "this loop can take " + most + " turns, and the most allowed is " + MAX_ITERATIONS;
      problems.add(
          new Diagnostic(
              old.origin(), cause + "; give the count a range with `in`, or the loop a `limit`"));
    }
    return ir.loop(copy(loop).withLimit(most));
  }
}

package dev.cloudloom.kernel.pass;

import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.pipeline.Pass;
import java.util.List;

/**
 * A query reads each of its arguments as a uniform, in which the clock would not recognise the
 * time. This makes that one argument the built-in again.
 *
 * <pre>
 * before:  point + wind * uniform(time)
 * after:   point + wind * time
 * </pre>
 */
public final class ReadTimeArgument extends Rewriter {
  public static final Pass<List<Value>> PASS =
      Pass.required("read-time-argument", roots -> new ReadTimeArgument().run(roots));

  private ReadTimeArgument() {}

  /** Whether it is a query's argument {@code time}. */
  public static boolean isTime(Parameter parameter) {
    return parameter.storage() == Parameter.Storage.SCENE
        && parameter.name().equals(Builtin.TIME.word());
  }

  @Override
  protected Value rewrite(Value old) {
    return old.expr() instanceof Expr.Uniform(Parameter parameter) && isTime(parameter)
        ? ir.input(Builtin.TIME)
        : super.rewrite(old);
  }
}

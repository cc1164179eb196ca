package dev.cloudloom.compiler.pipeline;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import java.util.List;
import java.util.function.Predicate;

/**
 * Something that holds of every value at some point of a pipeline, and that a pass or a printer
 * relies on. It is checked on the IR itself, so a wrong order fails at once and never draws a wrong
 * picture.
 *
 * @param description completes "needs ..." in the message of that failure
 */
public record IrProperty(String description, Predicate<Value> holds) {
  public static final IrProperty NO_CALLS =
      new IrProperty("every call inlined", value -> !(value.expr() instanceof Expr.Call));

  public static final IrProperty NO_COMPOSITES =
      new IrProperty(
          "every composite primitive expanded",
          value -> !(value.expr() instanceof Expr.Apply apply && apply.op().isComposite()));

  public static final IrProperty NO_TABLES =
      new IrProperty(
          "no loop to fill a table yet",
          value -> !(value.expr() instanceof Expr.Loop loop) || loop.collected().isEmpty());

  /** Throws {@link IllegalStateException}, which is a bug in the compiler, unless it holds. */
  void require(List<Value> roots, String subject) {
    for (Value value : Walk.everything(roots)) {
      if (!holds.test(value)) {
        throw new IllegalStateException(subject + " needs " + description + ", but found " + value);
      }
    }
  }
}

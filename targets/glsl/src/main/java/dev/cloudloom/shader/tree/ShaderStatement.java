package dev.cloudloom.shader.tree;

import dev.cloudloom.shader.tree.ShaderExpression.Local;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a shader. */
public sealed interface ShaderStatement {
  /** Makes a variable. One with no initial value is assigned before it is read. */
  record Declare(Local variable, @Nullable ShaderExpression initial) implements ShaderStatement {}

  /** Sets a variable, a varying, or an element of either. */
  record Assign(ShaderExpression target, ShaderExpression value) implements ShaderStatement {}

  /** Calls a function that writes its results to output parameters. */
  record Invoke(String function, List<ShaderExpression> arguments, List<Local> outputs)
      implements ShaderStatement {}

  record If(
      ShaderExpression condition, List<ShaderStatement> whenTrue, List<ShaderStatement> whenFalse)
      implements ShaderStatement {}

  /** Counts from 0 up to {@code count}, and tests the counter before each iteration. */
  record For(Local counter, ShaderExpression count, List<ShaderStatement> body)
      implements ShaderStatement {}

  /**
   * Counts from 0 up to {@code count}, which is at least 1, and tests the counter after each
   * iteration. The counter's name is free in the block around the loop.
   */
  record DoWhile(Local counter, ShaderExpression count, List<ShaderStatement> body)
      implements ShaderStatement {}

  /** Leaves the innermost loop. */
  record BreakIf(ShaderExpression condition) implements ShaderStatement {}

  /** Leaves the pixel undrawn. */
  record DiscardIf(ShaderExpression condition) implements ShaderStatement {}

  /** Only the last statement of a function is one. */
  record Return(ShaderExpression value) implements ShaderStatement {}
}

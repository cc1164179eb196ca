package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;

/** Recognises a vector that is built from one scalar, such as {@code vec3(x)}. */
public final class Splats {
  private Splats() {}

  public static boolean isSplat(Value value) {
    return value.expr() instanceof Expr.Construct
        && value.type() instanceof Type.Vector
        && value.operands().size() == 1;
  }

  /** The scalar that a vector repeats, or else the value itself. */
  public static Value scalarOf(Value value) {
    return isSplat(value) ? value.operand(0) : value;
  }
}

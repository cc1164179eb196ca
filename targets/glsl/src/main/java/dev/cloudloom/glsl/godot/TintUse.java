package dev.cloudloom.glsl.godot;

import dev.cloudloom.compiler.analysis.LiveComponents;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Program;
import java.util.Arrays;

/**
 * Which parts of {@code sprite_tint} a graph reads. It applies those itself, and the shader applies
 * the others, so that {@code modulate} always counts once.
 */
record TintUse(boolean color, boolean alpha) {
  static TintUse of(Program program) {
    int read = LiveComponents.of(new Expr.Input(Builtin.SPRITE_TINT), program.roots());
    return new TintUse((read & 0b0111) != 0, (read & 0b1000) != 0);
  }

  /** A tint with 1 in each component that the graph does not read. */
  Literal within(Literal tint) {
    double[] components = new double[4];
    Arrays.setAll(components, i -> (i < 3 ? color : alpha) ? tint.number(i) : 1);
    return Literal.of(Type.VEC4, components);
  }
}

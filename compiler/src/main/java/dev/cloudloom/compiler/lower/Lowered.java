package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.ir.Closure;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Ramp;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** The result of lowering an expression. Only a plain value exists at run time. */
sealed interface Lowered {
  /** The IR value, for what the checker has found to be numeric. */
  default Value value() {
    throw new IllegalStateException(this + " is not a value");
  }

  record Plain(Value value) implements Lowered {}

  /** The outputs of a node or a loop. */
  record Several(List<Lowered> outputs) implements Lowered {}

  /** What a field input holds. Its variables are those of {@link FieldCoordinates}. */
  record Field(Closure closure) implements Lowered {}

  /** A resource that the host supplies. */
  record Supplied(Parameter parameter) implements Lowered {}

  /**
   * A texture or a palette as it was written, which becomes a parameter if it is read.
   *
   * @param parameter that parameter, but for a name that may yet be taken
   */
  record Pixels(Parameter parameter, Texture texture) implements Lowered {}

  /** A gradient or a curve as it was written. */
  record Stops(Ramp ramp) implements Lowered {}
}

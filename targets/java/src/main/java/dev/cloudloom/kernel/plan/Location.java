package dev.cloudloom.kernel.plan;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;

/** Where a value is kept between stages. Fields and slots are equal only to themselves. */
public sealed interface Location extends StageOperand {
  /** A constant, the time, or part of a parameter or the resolution: there without being stored. */
  record Given(Value value) implements Location {}

  /**
   * A scalar, or a table of them.
   *
   * @param perFrame whether the kernel holds it for all threads, or each thread its own
   * @param id tells apart fields that are otherwise alike
   */
  record Field(int id, String name, Type type, boolean perFrame) implements Location {}

  /** A value for each lane of a space, in a thread's scratch arrays. A bool is an int, 0 or 1. */
  record Slot(int id, Space space, Scalar scalar) implements Location {
    /** The pixel centres, which the runtime puts in the first two slots of floats. */
    public static final Slot COLUMN = new Slot(-2, Space.COLUMNS, Scalar.FLOAT);

    public static final Slot ROW = new Slot(-1, Space.ROWS, Scalar.FLOAT);

    public boolean holdsFloats() {
      return scalar == Scalar.FLOAT;
    }
  }
}

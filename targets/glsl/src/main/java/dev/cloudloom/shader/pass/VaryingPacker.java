package dev.cloudloom.shader.pass;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.StagedProgram;
import java.util.ArrayList;
import java.util.List;

/** Fits values into a number of varying slots, first come first served. */
final class VaryingPacker {
  private final List<List<Value>> varyings = new ArrayList<>();
  private final int slots;
  private int used;

  VaryingPacker(int slots) {
    this.slots = slots;
  }

  /**
   * Adds those of the values that fit.
   *
   * @param share whether values of one scalar type may share a vector, which costs them their names
   */
  void addAll(List<Value> values, boolean share) {
    for (Value value : values) {
      List<Value> roomy =
          varyings.stream().filter(v -> share && hasRoom(v, value)).findFirst().orElse(null);
      int needed = StagedProgram.slots(value.type());
      if (roomy != null) {
        roomy.add(value);
      } else if (used + needed <= slots) {
        varyings.add(new ArrayList<>(List.of(value)));
        used += needed;
      }
    }
  }

  /** The contents of each varying. */
  List<List<Value>> varyings() {
    return varyings;
  }

  int used() {
    return used;
  }

  static boolean isFloats(Value value) {
    return value.type() instanceof Type.Vector vector && vector.scalar() == Scalar.FLOAT;
  }

  private static boolean hasRoom(List<Value> varying, Value value) {
    return value.type() instanceof Type.Vector(Scalar scalar, _)
        && varying.getFirst().type() instanceof Type.Vector first
        && first.scalar() == scalar
        && StagedProgram.width(varying) + value.type().length() <= 4;
  }
}

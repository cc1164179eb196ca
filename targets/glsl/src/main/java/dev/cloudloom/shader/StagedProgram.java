package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Program;
import java.util.List;

/**
 * A program whose work is divided between a vertex and a fragment stage: what the shader passes
 * make, and a statement tree is built from.
 *
 * @param varyings what the vertex stage computes, as the contents of each varying: one value, or
 *     floats that share a vector. Each is a value of the program that is the same for every pixel
 */
public record StagedProgram(Program program, List<List<Value>> varyings) {
  /** All that the vertex stage computes for the fragment stage. */
  public List<Value> vertexValues() {
    return varyings.stream().flatMap(List::stream).toList();
  }

  /** How many components some vectors have together. */
  public static int width(List<Value> vectors) {
    return vectors.stream().mapToInt(value -> value.type().length()).sum();
  }

  /** How many of a device's varying vectors a varying of this type takes. */
  public static int slots(Type type) {
    return type instanceof Type.Vector ? 1 : type.length();
  }
}

package dev.cloudloom.shader;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Scope;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Program;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A program whose work is divided between a vertex and a fragment stage: what the shader passes
 * make, and a statement tree is built from.
 *
 * @param varyings what the vertex stage computes, as the contents of each varying: one value, or
 *     numbers that share a vector. Each is a value of the program that is the same for every pixel
 * @param rotated where loops test their counter, by their scopes
 */
public record StagedProgram(
    Program program, List<List<Value>> varyings, Map<Scope, CountTest> rotated) {
  /** Where a loop compares its counter with its count. */
  public enum CountTest {
    AT_START,
    AT_END,
    AT_BOTH,
    /** The loop's own exit does so, and its start has a bound too large for a driver to unroll. */
    IN_EXIT
  }

  /** With every loop testing its counter at the start. */
  public StagedProgram(Program program, List<List<Value>> varyings) {
    this(program, varyings, Map.of());
  }

  /** With all its work still in the fragment stage. */
  static StagedProgram of(Program program) {
    return new StagedProgram(program, List.of());
  }

  public List<Value> roots() {
    return program.roots();
  }

  /** The program's roots, then the values in the varyings. */
  List<Value> rootsOfBothStages() {
    return Stream.concat(roots().stream(), vertexValues().stream()).toList();
  }

  /** A pass over the roots alone would leave the varyings holding values of the old program. */
  StagedProgram withRoots(List<Value> roots) {
    if (!varyings.isEmpty() || !rotated.isEmpty()) {
      throw new IllegalStateException("no pass may follow the choice of varyings or of loop tests");
    }
    return of(program.withRoots(roots));
  }

  public CountTest countTest(Expr.Loop loop) {
    return rotated.getOrDefault(loop.scope(), CountTest.AT_START);
  }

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

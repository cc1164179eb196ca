package dev.cloudloom.importer.flow;

import java.util.List;

/** What a {@link Term} does with its operands. */
public sealed interface Form {
  record Literal(double value) implements Form {}

  /** A value that nothing may read, such as a result before its {@code return}. Written as zero. */
  record Unset() implements Form {}

  /** One of a graph's built-ins. */
  record Builtin(String name) implements Form {}

  /** An input of the node being defined, or a loop's counter or carried value. */
  record Given(String name) implements Form {}

  /** A parameter of the graph. */
  record Uniform(Parameter parameter) implements Form {}

  /** Something that a graph cannot have. It is refused only if the picture depends on it. */
  record Foreign(String name, String reason) implements Form {}

  record Prefix(String operator) implements Form {}

  record Infix(String operator) implements Form {}

  record Choice() implements Form {}

  /** A node of the library, or one of those that stand in for GLSL's functions. */
  record Call(String node) implements Form {}

  /** A node that was a function of the shader. */
  record Use(Definition node) implements Form {}

  /**
   * A constructor, or the elements of an array.
   *
   * @param loose whether the translation made it up, so that no one will miss it
   */
  record Construct(boolean loose) implements Form {}

  record Swizzle(List<Integer> components) implements Form {}

  record Index() implements Form {}

  /** A loop. Its operands are its count and its {@code until}. */
  record Repeat(Loop loop) implements Form {}

  /** One output of a node that has several, or one carried value of a loop. */
  record Output(int index) implements Form {}
}

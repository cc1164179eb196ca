package dev.cloudloom.shader.tree;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a shader defines outside its main functions. */
public sealed interface ShaderDefinition {
  String name();

  /**
   * A value that the vertex stage computes for the fragment stage. It is the same at every vertex,
   * so it is not interpolated.
   *
   * @param doc what each component holds, where several values share it; otherwise empty
   */
  record FlatVarying(String name, Type type, String doc) implements ShaderDefinition {}

  record ConstantArray(String name, Literal elements) implements ShaderDefinition {}

  /**
   * A function, which either returns its one result or has an output parameter for each.
   *
   * @param doc empty when there is none
   * @param result null if it has outputs
   */
  record ShaderFunction(
      String name,
      String doc,
      List<Local> inputs,
      List<Local> outputs,
      @Nullable Type result,
      List<ShaderStatement> body)
      implements ShaderDefinition {}
}

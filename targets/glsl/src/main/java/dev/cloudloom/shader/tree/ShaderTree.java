package dev.cloudloom.shader.tree;

import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.shader.tree.ShaderDefinition.ShaderFunction;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import java.util.List;
import java.util.Map;

/**
 * A whole shader. A host wraps each stage's statements in a main function of its own, which places
 * the vertex or writes the colour out.
 *
 * @param uniforms the name of each parameter's uniform, read or not, in the order declared
 * @param definitions each after those that it reads
 * @param vertex assigns the varyings
 * @param color the variable that holds the pixel's colour after the fragment stage's statements
 * @param extras the same for each of the program's roots beyond its colour and whether to discard
 */
public record ShaderTree(
    Map<Parameter, String> uniforms,
    List<ShaderDefinition> definitions,
    List<ShaderStatement> vertex,
    List<ShaderStatement> fragment,
    Local color,
    List<Local> extras) {

  /** All that a stage reads, in its own statements or in the functions that they call. */
  public Dependencies dependencies(List<ShaderStatement> stage) {
    Dependencies all = Dependencies.of(stage);
    for (ShaderDefinition definition : definitions.reversed()) {
      if (definition instanceof ShaderFunction function && all.names().contains(function.name())) {
        all.addAll(function.body());
      }
    }
    return all;
  }
}

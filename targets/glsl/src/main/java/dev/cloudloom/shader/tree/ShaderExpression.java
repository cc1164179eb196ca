package dev.cloudloom.shader.tree;

import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.grammar.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression of a shader. It has no effects. */
public sealed interface ShaderExpression {
  Type type();

  default List<ShaderExpression> operands() {
    return List.of();
  }

  /** The text of the graph that asked for this computation, if it is one and any did. */
  default @Nullable Span origin() {
    return null;
  }

  /** A scalar, a vector or a matrix. A constant array is a {@link Global}. */
  record Constant(Literal literal) implements ShaderExpression {
    @Override
    public Type type() {
      return literal.type();
    }
  }

  /** A variable or a parameter of the function that it is in. */
  record Local(String name, Type type) implements ShaderExpression {}

  /** A varying or a constant array. */
  record Global(String name, Type type) implements ShaderExpression {}

  /** The uniform or texture that is bound to one of the graph's parameters. */
  record Uniform(String name, Parameter parameter) implements ShaderExpression {
    @Override
    public Type type() {
      return parameter.type();
    }
  }

  /** What the host supplies in its own way: a built-in, or the sprite's texture. */
  record HostInput(Expr input, Type type) implements ShaderExpression {}

  /** A primitive. */
  record Operation(Op op, List<ShaderExpression> operands, Type type, @Nullable Span origin)
      implements ShaderExpression {}

  /** A vector, matrix or array from its parts, or a vector with one scalar in every component. */
  record Construct(List<ShaderExpression> operands, Type type, @Nullable Span origin)
      implements ShaderExpression {}

  /**
   * Components of a vector, in a new order.
   *
   * @param color whether a reader would think of them as red, green, blue and alpha
   */
  record Swizzle(
      ShaderExpression vector, List<Integer> components, boolean color, @Nullable Span origin)
      implements ShaderExpression {
    @Override
    public Type type() {
      return vector.type().scalar().times(components.size());
    }

    @Override
    public List<ShaderExpression> operands() {
      return List.of(vector);
    }
  }

  /** A component, column or element. */
  record Element(ShaderExpression whole, ShaderExpression index, @Nullable Span origin)
      implements ShaderExpression {
    @Override
    public Type type() {
      return whole.type().element();
    }

    @Override
    public List<ShaderExpression> operands() {
      return List.of(whole, index);
    }
  }

  /** A call of a function that returns its result: one of the shader's, or a host's helper. */
  record Call(String function, List<ShaderExpression> operands, Type type, @Nullable Span origin)
      implements ShaderExpression {}
}
